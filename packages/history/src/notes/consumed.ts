import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import type { Redactor } from "@whytrail/redact";
import { projectRedactor } from "../config.ts";
import type { Findings } from "../extract/findings.ts";
import { listIfPresent, readIfPresent, replaceFile } from "../files.ts";
import { statePath } from "../paths.ts";
import { parseObject } from "../read/json.ts";
import { filterRecords } from "../store/lines.ts";
import { readNote } from "./meaning.ts";
import type { Note } from "./types.ts";

const CONSUMED_FILE = "consumed-notes.jsonl";

type Said = Pick<Findings, "decisions" | "bugs">;

/** Keeps a local copy of the notes that a commit took. */
export function keepCopy(repo: Repo, notes: readonly Note[]): void {
  const redactor = projectRedactor(repo);
  const consumed_at = new Date().toISOString();
  const lines = notes.map(
    ({ branch, time, text, source }) =>
      `${JSON.stringify({ version: 1, consumed_at, branch: redactor.text(branch), time, text, source })}\n`,
  );
  mkdirSync(statePath(repo), { recursive: true });
  appendFileSync(statePath(repo, CONSUMED_FILE), lines.join(""));
}

/** Removes the copies of the notes that these entries were made from, in every work tree. */
export function forgetCopies(repo: Repo, redactor: Redactor, entries: readonly Said[]): void {
  // Both sides are redacted alike, since `redact.deny` may have grown after either was written.
  const points = ({ decisions, bugs }: Said): string[] =>
    [
      ...decisions.map(({ title, rationale }) => [title, rationale]),
      ...bugs.map(({ symptom, root_cause }) => [symptom, root_cause]),
    ].map((texts) => texts.map((text) => redactor.text(text)).join("\0"));
  const forgotten = new Set(entries.flatMap(points));
  const isKept = (line: string): boolean => {
    const { findings } = readNote({ id: "", time: "", text: String(parseObject(line)?.text) }, "", redactor);
    return !points(findings).some((point) => forgotten.has(point));
  };
  const linked = join(repo.commonDir, "worktrees");
  for (const gitDir of [repo.commonDir, ...listIfPresent(linked).map((name) => join(linked, name))]) {
    const path = statePath({ ...repo, gitDir }, CONSUMED_FILE);
    const copies = forgotten.size > 0 ? readIfPresent(path) : undefined;
    const kept = copies && filterRecords(copies, isKept);
    if (kept && kept.length < copies.length) replaceFile(path, kept);
  }
}
