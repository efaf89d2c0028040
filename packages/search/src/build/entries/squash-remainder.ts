import { extractMessage } from "@whytrail/extract";
import { isHistoryPath, type NormalEntry } from "@whytrail/history";
import { logCommits } from "../commits/commit-log.ts";
import { commitEntry, MAX_FILES } from "../commits/read/commit-entry.ts";
import type { Build } from "../context.ts";
import { withMessageGain } from "./message-gain.ts";
import { redactForIndex } from "./redact-entry.ts";
import { specialSource, versionWriter } from "./versions.ts";

/** Starts the hash of a remainder's row in `versions`, which tells it from an entry of the whole commit. */
export const REMAINDER = "remainder:";

export interface Remainder {
  record: NormalEntry;
  /** The commit's stored entries. */
  told: readonly NormalEntry[];
}

/**
 * What a squash's message says besides its subject and the entries that it lists, as an entry of its own. Undefined
 * for any other message, and when nothing is left.
 */
export function squashRemainder(
  { db, redactor }: Build,
  sha: string,
  message: string,
  told: readonly NormalEntry[],
): NormalEntry | undefined {
  const [subject = "", ...body] = redactor.text(message).trim().split("\n");
  const items = new Set(body.map((line) => line.replace(/^\s*[*-] /, "").trim()));
  if (!told.some(({ entry }) => items.has(entry.summary))) return undefined;
  const authored =
    db.$client.prepare<[string], string>("select authored from commits where sha = ?").pluck().get(sha) ?? "";
  const bare = commitEntry({ sha, authored, message: subject, files: [] }, extractMessage(""));
  const { entry, extras } = withMessageGain(bare, told, message, redactor) ?? bare;
  const lines = String(extras?.rest_of_message ?? "").split("\n");
  const rest = lines.filter((line) => line.trim() !== entry.summary).join("\n");
  if (!rest && entry.decisions.length + entry.bugs.length === 0) return undefined;
  return { entry, ...(rest && { extras: { rest_of_message: rest } }) };
}

/** Stores each commit's remainder, with the files that its stored entries do not name, or else with all. */
export async function storeRemainders(build: Build, bySha: ReadonlyMap<string, Remainder>): Promise<void> {
  if (bySha.size === 0) return;
  const source = specialSource(build, "git-log").id;
  const versions = versionWriter(build);
  const save = build.db.$client.prepare("update commits set version = ? where sha = ?");
  for await (const { sha, files } of logCommits(build.repo, [...bySha.keys()])) {
    const { record, told } = bySha.get(sha) as Remainder;
    const changed = files.filter((path) => !isHistoryPath(path));
    const named = new Set(told.flatMap(({ entry }) => entry.changes.files));
    const others = changed.filter((path) => !named.has(path));
    const entry = {
      ...record.entry,
      changes: { files: (others.length > 0 ? others : changed).slice(0, MAX_FILES) },
    };
    const json = JSON.stringify(redactForIndex({ ...record, entry }, build.redactor));
    save.run(versions.addRedacted(source, entry.context_id, json, REMAINDER), sha);
  }
}
