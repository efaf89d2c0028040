import { byDecision, type Conflict, supersedeCommand } from "@whytrail/check";
import { shortRef } from "@whytrail/history";
import { type CheckResult, type CheckTarget, examineChange, knownRepo } from "@whytrail/search";
import { progressLine } from "../entries/progress.ts";
import { tellUnreadable } from "../entries/unreadable.ts";
import { count, paint, print, printable, printJson, tell } from "../output.ts";

const CONFLICTS = 3;
const LINES_SHOWN = 5;
const FILES_NAMED = 3;

export async function printCheck(cwd: string, target: CheckTarget, json: boolean): Promise<void> {
  const { onProgress, clear } = progressLine();
  const result = await examineChange(await knownRepo(cwd), target, { onProgress }).finally(clear);
  const { conflicts, unreadFiles, unreadable } = result;
  if (conflicts.length > 0) process.exitCode = CONFLICTS;
  tellUnreadable(unreadable);
  if (unreadFiles.length > 0) {
    const names =
      unreadFiles.slice(0, FILES_NAMED).join(", ") + (unreadFiles.length > FILES_NAMED ? ", …" : "");
    tell(`Not checked, being too large or unreadable: ${count(unreadFiles.length, "file")} (${names}).`);
  }
  if (json) return printJson({ conflicts, ...(unreadFiles.length > 0 && { unread_files: unreadFiles }) });
  const groups = byDecision(conflicts);
  for (const group of groups) print(`${formatConflict(group, target)}\n`);
  print(groups.length > 0 ? `${count(groups.length, "conflict")}.` : allClear(result, target));
}

function allClear(
  { checkedFiles, unreadFiles, unreadable }: CheckResult,
  { base, staged }: CheckTarget,
): string {
  if (unreadFiles.length + unreadable.length > 0) return "Nothing was found in the part that could be read.";
  if (checkedFiles > 0) return `No conflicts in ${count(checkedFiles, "changed file")}.`;
  const where = base ? printable(`was committed since ${base}`) : staged ? "is staged" : "is uncommitted";
  return `Nothing to check: no change to code or config ${where}.`;
}

const heading = ({ kind, option }: Conflict): string =>
  kind === "rejected"
    ? `${option} was rejected`
    : kind === "undone"
      ? "A decision is undone"
      : "A reverted change returns";

function formatConflict(group: [Conflict, ...Conflict[]], { base, staged }: CheckTarget): string {
  const [first] = group;
  const row = (label: string, text: string): string =>
    `  ${paint("dim", label.padEnd(10))} ${printable(text.replace(/\s+/g, " "))}`;
  const lines = group
    .slice(0, LINES_SHOWN)
    .map(({ path, line, text }, at) => row(at === 0 ? "Line" : "", `${path}:${line} ${text}`));
  const scope = typeof base === "string" ? ` --base ${base}` : staged ? " --staged" : "";
  return [
    paint("yellow", [...new Set(group.map(heading))].join("; ")),
    row("Decision", `${first.decision}${first.commit ? ` (${first.commit.slice(0, 7)})` : ""}`),
    ...[...new Set(group.map(({ reason }) => reason))].filter(Boolean).map((reason) => row("Reason", reason)),
    ...lines,
    ...(group.length > LINES_SHOWN ? [row("", `and ${group.length - LINES_SHOWN} more`)] : []),
    row("Supersede", supersedeCommand(first)),
    row("Dismiss", `whytrail dismiss ${shortRef(first.decision_id)}${scope}`),
  ].join("\n");
}
