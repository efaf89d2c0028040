import { setFlagsFromString } from "node:v8";

let isSet = false;

/**
 * V8 lets garbage grow to four times the live data, which is at its largest while a long history is listed. This holds
 * for the whole process, so it is only for whytrail's own.
 */
export function collectSooner(): void {
  if (isSet) return;
  isSet = true;
  setFlagsFromString("--heap-growing-percent=20");
  // The code cache is written at exit, and V8 accepts it only under the flags that it was written with.
  process.prependListener("exit", () => setFlagsFromString("--heap-growing-percent=0"));
}
