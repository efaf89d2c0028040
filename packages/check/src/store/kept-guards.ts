import { createHash } from "node:crypto";
import type { Repo } from "@whytrail/git";
import { type ContextEntry, forgottenIds, revisionTime } from "@whytrail/history";
import type { RedactOptions } from "@whytrail/redact";
import { type EntryLines, guardsOfEntry } from "../guards.ts";
import type { KeptGuard } from "./guard-file.ts";

/** What the indexer's guard file covers. */
export interface IndexedState {
  rules: string;
  /** Ties the file to one index. */
  generation: string;
  tip: string;
  /** How many entries were written to it, including those that are gone since. */
  written: number;
}

/** A hash of what the project hides. A guard file that was written under other rules may hold such text. */
export function hidingRules(repo: Repo, redact: RedactOptions | undefined): string {
  const hidden = [redact?.deny ?? [], redact?.allow ?? [], [...forgottenIds(repo)]];
  return createHash("sha256").update(JSON.stringify(hidden)).digest("hex").slice(0, 16);
}

export function keptGuards(
  entry: ContextEntry,
  {
    lines,
    commit,
    isStored,
  }: { lines: EntryLines | undefined; commit: string | undefined; isStored: boolean },
): KeptGuard[] {
  const facts = { summary: entry.summary, created: entry.created_at, revised: revisionTime(entry), isStored };
  return guardsOfEntry(entry, lines, commit).map((guard) => ({ ...guard, ...facts }));
}
