import type { SetupChange } from "@whytrail/setup";
import { paint, print, printable } from "./output.ts";

export function printChanges(changes: readonly SetupChange[]): void {
  for (const { action, target } of changes) print(`  ${paint("dim", action.padEnd(8))} ${printable(target)}`);
}
