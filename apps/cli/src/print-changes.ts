import type { SetupChange } from "@whytrail/setup";
import { paint, print, printable } from "./output.ts";

const OWN_FOLDER = ".git/whytrail/";

/** Each file once. Removals from whytrail's own folder take one line, so that they do not bury the user's. */
export function printChanges(changes: readonly SetupChange[]): void {
  const line = (action: string, text: string): void =>
    print(`  ${paint("dim", action.padEnd(8))} ${printable(text)}`);
  const isRemovedState = ({ action, target }: SetupChange): boolean =>
    action === "removed" && target.startsWith(OWN_FOLDER);
  const state = changes.filter(isRemovedState);
  const folded = state.length > 1 ? state : [];
  const written = new Set<string>();
  for (const change of changes) {
    const { action, target } = change;
    if (folded.includes(change) || (action === "updated" && written.has(target))) continue;
    if (action === "created" || action === "updated") written.add(target);
    line(action, target);
  }
  if (folded.length > 0) line("removed", `${folded.length} of whytrail's own files in ${OWN_FOLDER}`);
}
