import { detectProducer, NO_AGENT, newEntry, redactAndLimit } from "@whytrail/entry-builder";
import type { Findings } from "@whytrail/extract";
import type { Repo } from "@whytrail/git";
import {
  ANY_COMMIT,
  type ContextEntry,
  jsonByteLength,
  listPending,
  MAX_ENTRY_BYTES,
  newId,
  type Pending,
  pendingFolder,
  splitRef,
  toEntryLine,
  type WriteContext,
} from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { removeNote } from "../notes/store.ts";

interface Standalone {
  kind: NonNullable<ContextEntry["standalone"]>;
  summary: string;
  findings: Findings;
  files: string[];
}

export function requireRoom(findings: Findings): void {
  if (jsonByteLength(findings) > MAX_ENTRY_BYTES)
    throw new UserError("Nothing was recorded, since an entry holds 256 KB at most. Shorten it.");
}

/** Records an entry that describes no commit. It counts at once, and a later commit on any branch carries it. */
export function saveStandalone(
  { repo, redactor, now, branch, namesProducer }: WriteContext,
  { kind, ...content }: Standalone,
  standsInFor?: Pending["standsInFor"],
): ContextEntry {
  requireRoom(content.findings);
  const [id, producer] = [newId(now), namesProducer ? detectProducer(process.env, "") : NO_AGENT];
  const draft = newEntry({ ...content, id, now, producer, branch, reverts: [] });
  const entry = redactAndLimit({ ...draft, standalone: kind }, redactor);
  pendingFolder.save(repo, {
    name: `${now.getTime()}-${id.slice(-12)}`,
    commit: ANY_COMMIT,
    lines: [toEntryLine(entry)],
    ...(standsInFor && { standsInFor }),
  });
  return entry;
}

/** A stand-in that is referred to stays for good, since its note's commit would store it under another id. */
export async function keepStandIns(repo: Repo, refs: readonly string[]): Promise<void> {
  const marks = refs.map((ref) => `"context_id":"${splitRef(ref).id}"`);
  for (const { standsInFor, ...record } of listPending(repo)) {
    if (!standsInFor || !record.lines.some((line) => marks.some((mark) => line.includes(mark)))) continue;
    pendingFolder.save(repo, record);
    await removeNote(repo, standsInFor.note);
  }
}
