import { createHash } from "node:crypto";
import type { ContextEntry } from "../schema.ts";
import { readTime } from "./dates.ts";
import { isJsonObject, type JsonObject } from "./json.ts";
import { asText, isPlaceholder, LooseObject } from "./loose-object.ts";
import {
  type EntryPart,
  FILE_GROUPS,
  FILE_LISTS,
  isEmptyFinding,
  readBug,
  readDecision,
  readPathList,
  readTest,
} from "./parts.ts";

export interface NormalEntry {
  /** In the 1.0.0 shape. What the record does not say is empty, its date included. */
  entry: ContextEntry;
  /** What the schema has no place for. */
  extras?: JsonObject;
}

const SHA_KEYS = ["commitsha", "commit", "sha", "commithash", "hash", "shortcommit"];

/** A UUID (version 8) that depends only on `content`. */
export function derivedId(content: string): string {
  const hex = createHash("sha256").update(content).digest("hex");
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(13, 16)}-8${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}

/** The id that `normaliseEntry` gives this record. */
export function recordId(fields: JsonObject): string {
  const top = new LooseObject(fields);
  return takeId(top, top.object("git").object("trailers"), fields);
}

function takeId(top: LooseObject, trailers: LooseObject, fields: JsonObject): string {
  const inTrailer = trailers.takeAs(asId, "contextid");
  const sorted = (_key: string, value: unknown): unknown =>
    isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return top.takeAs(asId, "contextid", "id") ?? inTrailer ?? derivedId(JSON.stringify(fields, sorted));
}

function asId(value: unknown): string | undefined {
  const id = typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  // A placeholder such as "unknown" is no id: records that share it would be taken for revisions of one entry.
  const isMissing = isPlaceholder(id) || /^(?:pending|unknown|tbd|todo|undefined|[0-]*)$/i.test(id);
  return isMissing || id.length > 200 ? undefined : id;
}

function asSha(value: unknown): string | undefined {
  const sha = typeof value === "string" ? value.trim().toLowerCase() : "";
  return /^[0-9a-f]{7,64}$/.test(sha) ? sha : undefined;
}

function idList(items: unknown[]): string[] {
  return items.flatMap((item) => asText(item).split(/[\s,;]+/)).filter(Boolean);
}

/** Reads a record of any known shape as an entry, or says why it is none. */
export function normaliseEntry(fields: JsonObject): NormalEntry | { reason: string } {
  const top = new LooseObject(fields);
  const rests: JsonObject = {};
  const parts = <T>(
    name: string,
    items: unknown[],
    read: (item: unknown) => EntryPart<T>,
    isEmpty?: (value: T) => boolean,
  ): T[] => {
    const found = items
      .filter((item) => !isPlaceholder(item))
      .map(read)
      .filter(({ value }) => !isEmpty?.(value));
    if (found.some((part) => part.rest)) rests[name] = found.map((part) => part.rest ?? {});
    return found.map((part) => part.value);
  };
  const git = top.object("git");
  const trailers = git.object("trailers");
  const id = takeId(top, trailers, fields);
  const refs = idList([...trailers.items("contextrefs"), ...top.items("contextrefs")]).join(", ");
  const sha = git.takeAs(asSha, ...SHA_KEYS) ?? top.takeAs(asSha, ...SHA_KEYS);
  for (const holder of [git, top]) holder.takeAs((value) => value === "pending" || undefined, ...SHA_KEYS);
  const revisedAt = top.takeAs(readTime, "revisedat");
  const recordedBy = top.text("recordedby");
  const supersedes = idList(top.items("supersedes"));
  const supersededDecisions = idList(top.items("supersedesdecisions"));
  const standalone = top.takeAs(
    (value) => (value === "superseding" || value === "abandoned" ? value : undefined),
    "standalone",
  );
  const reverts = idList(top.items("reverts"));
  const privacy = top.object("privacy");
  top.items("schemaversion");
  const entry: ContextEntry = {
    schema_version: "1.0.0",
    context_id: id,
    created_at: top.takeAs(readTime, "createdat", "timestamp", "date", "committedat", "time", "ts") ?? "",
    ...(revisedAt && { revised_at: revisedAt }),
    ...(recordedBy && { recorded_by: recordedBy }),
    producer: readProducer(top, rests),
    git: {
      branch: git.text("branch") || top.text("branch"),
      ...(sha && { commit_sha: sha }),
      trailers: { "Context-Id": id, ...(refs && { "Context-Refs": refs }) },
    },
    summary: top.text("summary", "subject", "title", "message"),
    ...(top.takeAs((value) => value === true || undefined, "awaitsmessage") && { awaits_message: true }),
    decisions: parts("decisions", top.items("decisions", "decision"), readDecision, isEmptyFinding),
    bugs: parts("bugs", top.items("bugs", "bug", "bugsfixed"), readBug, isEmptyFinding),
    changes: readChanges(top, rests),
    tests: parts("tests", top.items("tests", "test"), readTest),
    ...(supersedes.length > 0 && { supersedes }),
    ...(supersededDecisions.length > 0 && { supersedes_decisions: supersededDecisions }),
    ...(standalone && { standalone }),
    ...(reverts.length > 0 && { reverts }),
    privacy: {
      classification: privacy.text("classification") || "internal",
      redactions_applied: privacy.text("redactionsapplied") === "true",
    },
  };
  entry.summary ||= entry.decisions[0]?.title || entry.bugs[0]?.symptom || "";
  const isBlank =
    !entry.summary && entry.decisions.length + entry.bugs.length + entry.changes.files.length === 0;
  if (isBlank && !("summary" in fields)) return { reason: "the record has no summary" };
  for (const [name, holder] of Object.entries({ git, trailers, privacy })) {
    if (holder.rest()) rests[name] = holder.rest();
  }
  const extras = { ...rests, ...top.rest() };
  return Object.keys(extras).length > 0 ? { entry, extras } : { entry };
}

function readProducer(top: LooseObject, rests: JsonObject): ContextEntry["producer"] {
  const producer = top.object("producer");
  const llm = producer.object("llm");
  const tool = producer.text("tool") || top.text("producer", "tool");
  const model = { provider: llm.text("provider"), model: llm.text("model") };
  if (producer.rest() || llm.rest()) rests.producer = { ...producer.rest(), ...llm.rest() };
  return model.provider || model.model ? { tool, llm: model } : { tool };
}

function readChanges(top: LooseObject, rests: JsonObject): ContextEntry["changes"] {
  const changes = top.object("changes");
  const unknown: JsonObject[] = [];
  const listed = [...changes.items(...FILE_LISTS, ...FILE_GROUPS), ...top.items(...FILE_LISTS)];
  // A `changes` that is a plain list may hold sentences, which stay extras.
  const isPath = (item: unknown): boolean => isJsonObject(item) || /^\S+$/.test(asText(item));
  const plain = top.takeAs(
    (value) => (Array.isArray(value) && value.every(isPath) ? value : undefined),
    "changes",
  );
  const files = readPathList([...listed, ...(plain ?? [])], unknown);
  const count = changes.takeAs((value) => (Number.isInteger(value) ? Number(value) : undefined), "filecount");
  if (changes.rest()) rests.changes = changes.rest();
  if (unknown.length > 0) rests.files = unknown;
  return count === undefined ? { files } : { files, file_count: count };
}
