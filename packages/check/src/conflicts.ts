import { conflictFingerprint, shortRef, type Verdicts } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { isGuardedFile } from "./change-from-git.ts";
import { findUndone } from "./lines/find-undone.ts";
import { lineKeysOfChange } from "./lines/keys.ts";
import { findRejected } from "./rejected/find-rejected.ts";
import { keysOfChange, optionKeys } from "./rejected/keys.ts";
import type { Change, Conflict, Guard } from "./types.ts";

const MAX_TEXT = 300;

/** A change can conflict with a guard only if they share one of these. */
export function guardKeys({ decision, lines, files }: Guard): string[] {
  const options = optionKeys(decision);
  return [...options, ...(options.length > 0 ? files.map(placeKey) : []), ...(lines?.keys ?? [])];
}

export function changeKeys(change: Change): Set<string> {
  return new Set([...keysOfChange(change), ...lineKeysOfChange(change)]);
}

const placeKey = (path: string): string => `in ${path.replace(/\/$/, "")}`;

/** A change's keys, by how far they reach. A guard matters if it has one of `anywhere`, or one of each of the others. */
export interface KeysByReach {
  anywhere: string[];
  words: string[];
  places: string[];
}

export function keysByReach(change: Change): KeysByReach {
  const paths = change.files.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : path));
  const withFolders = (path: string): string[] =>
    path.split("/").map((_, at, parts) => parts.slice(0, at + 1).join("/"));
  return {
    anywhere: [...keysOfChange(change, true), ...lineKeysOfChange(change)],
    words: keysOfChange(change),
    places: paths.flatMap(withFolders).map(placeKey),
  };
}

/** Every line of the change that goes against one of `guards`. The lines are not redacted: see `presentable`. */
export async function findConflicts(whole: Change, guards: Guard[]): Promise<Conflict[]> {
  if (guards.length === 0) return [];
  const change = guardedPart(whole);
  return [...(await findRejected(change, guards)), ...(await findUndone(change, guards))];
}

/** The hook and the commands must see the same lines, however much of the change each has read. */
const guardedPart = (change: Change): Change => ({
  files: change.files.map((file) => (isGuardedFile(file) ? file : { ...file, hunks: [] })),
  read: (path, side) => change.read(path, side),
});

/** Whether someone said that this is no conflict, or retired its decision. `conflict` must be redacted. */
const isDismissed = (conflict: Conflict, { dismissed, retired }: Verdicts): boolean =>
  retired.has(conflict.decision_id.toLowerCase()) || dismissed.has(conflictFingerprint(conflict));

/** The conflicts as they may be shown: redacted, without the dismissed ones, and once for the copies of a decision. */
export function presentable(
  conflicts: readonly Conflict[],
  redactor: Redactor,
  verdicts: Verdicts,
): Conflict[] {
  const redacted = conflicts.map((conflict) => ({
    ...conflict,
    decision: redactor.text(conflict.decision),
    reason: redactor.text(conflict.reason),
    option: conflict.option && redactor.text(conflict.option),
    path: redactor.text(conflict.path),
    text: redactor.text(conflict.text).trim().slice(0, MAX_TEXT),
  }));
  const seen = new Set(redacted.filter((conflict) => isDismissed(conflict, verdicts)).map(warningOf));
  return redacted.filter((conflict) => !seen.has(warningOf(conflict)) && seen.add(warningOf(conflict)));
}

/** A backport repeats a decision under another id and pull request, and both then own the same line. */
function warningOf(conflict: Conflict): string {
  const { kind, decision, reason, path, line, text } = conflict;
  return JSON.stringify(
    kind === "rejected" ? conflict : [kind, decision.replace(/ \(#\d+\)/g, ""), reason, path, line, text],
  );
}

/** The conflicts of each decision, together. */
export function byDecision(conflicts: readonly Conflict[]): [Conflict, ...Conflict[]][] {
  const groups = new Map<string, [Conflict, ...Conflict[]]>();
  for (const conflict of conflicts) {
    const group = groups.get(conflict.decision_id);
    if (group) group.push(conflict);
    else groups.set(conflict.decision_id, [conflict]);
  }
  return [...groups.values()];
}

export const supersedeCommand = (conflict: Conflict): string =>
  `whytrail supersede ${shortRef(conflict.decision_id)} "<new decision, because …>"`;

/** What a line does to its decision, to stand between the two. */
export function conflictVerb({ kind, option }: Conflict): string {
  if (kind === "rejected") return `brings in ${option}, rejected by`;
  return kind === "undone" ? "undoes" : "brings back what was reverted by";
}
