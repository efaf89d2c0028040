import type { Change } from "@whytrail/setup";
import { paint, print, printable } from "./output.ts";

export function printChanges(changes: readonly Change[]): void {
  for (const { action, target } of changes) print(`  ${paint("dim", action.padEnd(8))} ${printable(target)}`);
}
