import type { Repo } from "@whytrail/git";
import { projectRedactor } from "../config.ts";
import { noFindings } from "../extract/findings.ts";
import type { Bug, Decision } from "../schema.ts";
import { isWaiting, leftoverFolder } from "../store/leftovers.ts";
import { entryOf, redactLine } from "../store/record.ts";
import { fingerprint } from "./fingerprint.ts";
import type { StrandedNote } from "./types.ts";

const idOf = (leftover: string): string => `${fingerprint(leftover)}-undone`;

/** What notes gave to the entries of undone commits whose work was then thrown away. One note for each entry. */
export function undoneNotes(repo: Repo): StrandedNote[] {
  const given = leftoverFolder.read(repo).records.filter((leftover) => !isWaiting(leftover, new Date()));
  return given.flatMap(({ name, lines }): StrandedNote[] => {
    const redactor = projectRedactor(repo);
    const entries = lines.flatMap((line) => entryOf(redactLine(line, redactor)) ?? []);
    const decisions = fromNotes(entries.flatMap((entry) => entry.decisions));
    const bugs = fromNotes(entries.flatMap((entry) => entry.bugs));
    const [entry] = entries;
    if (!entry || decisions.length + bugs.length === 0) return [];
    const files = [...new Set([...decisions, ...bugs].flatMap((item) => item.files ?? []))];
    const text = [...decisions.map(decisionText), ...bugs.map(bugText)].join("\n");
    const findings = { ...noFindings(), decisions, bugs };
    return [
      {
        id: idOf(name),
        branch: entry.git.branch,
        time: entry.created_at,
        text,
        files,
        findings,
        gone: "commit",
      },
    ];
  });
}

/** False when no such entry is left over. */
export function removeUndone(repo: Repo, id: string): boolean {
  const found =
    id.endsWith("-undone") && leftoverFolder.read(repo).records.find(({ name }) => idOf(name) === id);
  if (found) leftoverFolder.remove(repo, found.name);
  return Boolean(found);
}

/** An entry that merges others repeats what they hold. */
function fromNotes<T extends Decision | Bug>(items: readonly T[]): T[] {
  const noted = items.filter(({ source }) => source === "note");
  return [...new Map(noted.map((item) => [JSON.stringify(item), item])).values()];
}

function decisionText({ title, rationale, rejected_alternatives, risk }: Decision): string {
  const rejected = rejected_alternatives.map(({ option, reason }) =>
    reason ? `${option} | ${reason}` : option,
  );
  return labelled({ Decision: title, Alternatives: rejected.join(", "), Reason: rationale, Risk: risk });
}

function bugText({ symptom, root_cause, fix, lesson }: Bug): string {
  return labelled({ Bug: symptom, "Root cause": root_cause, Fix: fix, Lesson: lesson });
}

function labelled(fields: Record<string, string | undefined>): string {
  return Object.entries(fields)
    .flatMap(([label, value]) => (value ? `**${label}**: ${value}` : []))
    .join("\n");
}
