import { setFlagsFromString } from "node:v8";

/**
 * V8 lets garbage grow to several times the live data on a machine with memory to spare. A dashboard stays open all
 * day beside an editor, so it collects sooner. Unlike the heap's sizes, these can be set in a running process.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=20");
}
