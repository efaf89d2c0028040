import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Findings } from "@whytrail/extract";
import type { Repo } from "@whytrail/git";
import {
  type Bug,
  type Decision,
  filterRecords,
  isTextList,
  parseObject,
  projectRedactor,
  statePath,
} from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { listIfPresent, readIfPresent, replaceFile } from "@whytrail/system";
import { readNote } from "../text/parse.ts";
import type { Note } from "../types.ts";
import { withNotesLock } from "./lock.ts";

const CONSUMED_FILE = "consumed-notes.jsonl";
/** A commit is undone soon after it was made, if at all. */
const RECENT_COPIES = 100;
const OWN_FIELDS: ReadonlySet<string> = new Set(["consumed_at", "time", "source"]);

type DecisionsAndBugs = Pick<Findings, "decisions" | "bugs">;

/** Keeps a local copy of a note that a commit took, with the paths of its work. */
export function keepCopy(repo: Repo, { branch, time, text, source }: Note, work: readonly string[]): void {
  const consumed_at = new Date().toISOString();
  const copy = { version: 1, consumed_at, branch: projectRedactor(repo).text(branch), time, text, source };
  mkdirSync(statePath(repo), { recursive: true });
  appendFileSync(
    statePath(repo, CONSUMED_FILE),
    `${JSON.stringify({ ...copy, ...(work.length > 0 && { work }) })}\n`,
  );
}

/** For each decision and bug of a note that a commit took here, the files that the note was written about. */
export function consumedWork(repo: Repo, redactor: Redactor): (part: Decision | Bug) => string[] | undefined {
  const copies = String(readIfPresent(statePath(repo, CONSUMED_FILE)) ?? "").split("\n");
  const works = new Map<string, string[] | undefined>();
  for (const line of copies.slice(-RECENT_COPIES)) {
    const { text = "", work } = parseObject(line) ?? {};
    for (const point of itemKeys(parseCopy(text, redactor), redactor))
      works.set(point, isTextList(work) ? (work as string[]) : undefined);
  }
  return (part) => works.get(itemKey(part, redactor));
}

const parseCopy = (text: unknown, redactor: Redactor): DecisionsAndBugs =>
  readNote({ id: "", time: "", text: String(text) }, "", redactor).findings;

// Both sides are redacted alike, since `redact.deny` may have grown after either was written.
const itemKey = (part: Decision | Bug, redactor: Redactor): string =>
  ("title" in part ? [part.title, part.rationale] : [part.symptom, part.root_cause])
    .map((text) => redactor.text(text))
    .join("\0");

const itemKeys = ({ decisions, bugs }: DecisionsAndBugs, redactor: Redactor): string[] =>
  [...decisions, ...bugs].map((part) => itemKey(part, redactor));

/** Each work tree has its own. */
function allCopyFiles(repo: Repo): string[] {
  const linked = join(repo.commonDir, "worktrees");
  return [repo.commonDir, ...listIfPresent(linked).map((name) => join(linked, name))].map((gitDir) =>
    statePath({ ...repo, gitDir }, CONSUMED_FILE),
  );
}

/** Redacts the copies again, in every work tree. */
export function redactCopies(repo: Repo, redactor: Redactor): void {
  const redact = (line: string): string => {
    const fields = parseObject(line);
    return fields ? JSON.stringify(redactor.value(fields, OWN_FIELDS)) : redactor.text(line);
  };
  for (const path of allCopyFiles(repo)) {
    const read = (): string => String(readIfPresent(path) ?? "");
    const copies = read();
    const redacted = copies.split("\n").map(redact).join("\n");
    // A commit may have added a copy meanwhile.
    if (redacted !== copies)
      withNotesLock(repo, () => replaceFile(path, redacted + read().slice(copies.length)));
  }
}

/** Removes the copies of the notes that these entries were made from, in every work tree. */
export function forgetCopies(repo: Repo, redactor: Redactor, entries: readonly DecisionsAndBugs[]): void {
  const forgotten = new Set(entries.flatMap((entry) => itemKeys(entry, redactor)));
  const isKept = (line: string): boolean =>
    !itemKeys(parseCopy(parseObject(line)?.text, redactor), redactor).some((point) => forgotten.has(point));
  for (const path of allCopyFiles(repo)) {
    const copies = forgotten.size > 0 ? readIfPresent(path) : undefined;
    const kept = copies && filterRecords(copies, isKept);
    if (kept && kept.length < copies.length) replaceFile(path, kept);
  }
}
