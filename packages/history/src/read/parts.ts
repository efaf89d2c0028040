import type { Bug, Decision, QuotedFrom, Test } from "../schema.ts";
import { PLACES, SOURCES } from "../sources.ts";
import { isJsonObject, type JsonObject } from "./json.ts";
import { asItems, asText, LooseObject } from "./loose-object.ts";

/** A part of an entry, and the fields of it that the schema has no place for. */
export interface EntryPart<T> {
  value: T;
  rest: JsonObject | undefined;
}

const ORIGIN_KEYS = ["source", "quoted_from", "conversation", "files"];
const REASON = ["rationale", "reason", "why", "reasoning", "because", "justification", "motivation"];
export const FILE_LISTS = ["files", "fileschanged", "changedfiles", "filesmodified", "paths"];
export const FILE_GROUPS = [
  "added",
  "created",
  "modified",
  "changed",
  "updated",
  "removed",
  "deleted",
  "renamed",
];

function toLooseObject(item: unknown, mainKey: string): LooseObject {
  return new LooseObject(isJsonObject(item) ? item : { [mainKey]: item });
}

export function readDecision(item: unknown): EntryPart<Decision> {
  const fields = toLooseObject(item, "title");
  const value: Decision = {
    title: fields.text(
      "title",
      "decision",
      "what",
      "choice",
      "summary",
      "description",
      "text",
      "topic",
      "name",
    ),
    rationale: fields.text(...REASON),
    tradeoffs: fields.texts("tradeoffs", "tradeoff"),
    assumptions: fields.texts("assumptions", "assumption"),
    rejected_alternatives: fields
      .items("rejectedalternatives", "alternativesconsidered", "alternatives", "alternative", "rejected")
      .map(readAlternative),
    side_effects: fields.texts("sideeffects", "sideeffect", "consequences"),
    ...readOrigin(fields),
  };
  const risk = fields.text("risk", "risks");
  if (risk) value.risk = risk;
  const supersedes = fields.takeAs(asRefs, "supersedes");
  if (supersedes) value.supersedes = supersedes;
  const key = fields.takeAs(asRefKey, "refkey");
  if (key) value.ref_key = key;
  return withFallbackText(value, "title", fields.rest());
}

/** Only hex, since these are never redacted. Anything else stays among the extras. */
function asRefs(value: unknown): string[] | undefined {
  const isRef = (item: unknown): boolean =>
    typeof item === "string" && /^[0-9a-f-]{6,64}(?:\.[0-9a-f]{4})?$/.test(item);
  return Array.isArray(value) && value.length > 0 && value.every(isRef) ? value : undefined;
}

const asRefKey = (value: unknown): string | undefined =>
  typeof value === "string" && /^[0-9a-f]{4}$/.test(value) ? value : undefined;

function readAlternative(item: unknown): { option: string; reason: string } {
  const fields = toLooseObject(item, "option");
  const option = fields.text("option", "alternative", "name", "title", "what", "approach");
  const reason = fields.text(...REASON, "whynot", "whyrejected", "rejectedbecause");
  const rest = asText(fields.rest());
  return option ? { option, reason: [reason, rest].filter(Boolean).join("; ") } : { option: rest, reason };
}

export function readBug(item: unknown): EntryPart<Bug> {
  const fields = toLooseObject(item, "symptom");
  const value: Bug = {
    symptom: fields.text("symptom", "bug", "problem", "issue", "title", "what", "description", "summary"),
    root_cause: fields.text("rootcause", "cause", "why", "reason"),
    fix: fields.text("fix", "solution", "resolution"),
    lesson: fields.text("lesson", "lessons", "lessonlearned", "lessonslearned"),
    ...readOrigin(fields),
  };
  return withFallbackText(value, "symptom", fields.rest());
}

/** When no key was recognised, as in `{"cache": "Use LRU"}`, the whole object becomes the text of `key`. */
function withFallbackText<T extends Decision | Bug>(
  value: T,
  key: keyof T,
  rest: JsonObject | undefined,
): EntryPart<T> {
  return isEmptyFinding(value)
    ? { value: { ...value, [key]: asText(rest) }, rest: undefined }
    : { value, rest };
}

export function isEmptyFinding(finding: Decision | Bug): boolean {
  return Object.entries(finding).every(([key, held]) => ORIGIN_KEYS.includes(key) || !asText(held));
}

/** Free text stays the command, with no result: "tests pass" is not a run that anyone recorded. */
export function readTest(item: unknown): EntryPart<Test> {
  const fields = toLooseObject(item, "command");
  const value: Test = {
    command: fields.text("command", "cmd", "name", "test", "description"),
    result: fields.text("result", "status", "outcome"),
  };
  const coverage = fields.text("coverage");
  const files = readPathList(fields.items("files", "file"));
  if (coverage) value.coverage = coverage;
  if (files.length > 0) value.files = files;
  return { value, rest: fields.rest() };
}

function readOrigin(
  fields: LooseObject,
): Pick<Decision, "source" | "quoted_from" | "conversation" | "files"> {
  const source = fields.takeAs((value) => SOURCES.find((known) => known === value), "source");
  const files = readPathList(fields.items("files", "file"));
  const quoted_from = fields.takeAs(readQuotedFrom, "quotedfrom");
  const conversation = fields.takeAs(readConversation, "conversation");
  return {
    ...(source && { source }),
    ...(quoted_from && { quoted_from }),
    ...(conversation && { conversation }),
    ...(files.length > 0 && { files }),
  };
}

function readQuotedFrom(value: unknown): QuotedFrom | undefined {
  if (!isJsonObject(value)) return undefined;
  const { path, line } = value;
  const place = PLACES.find((known) => known === value.place);
  if (!place || typeof path !== "string") return undefined;
  return { place, path, ...(typeof line === "number" && Number.isSafeInteger(line) && { line }) };
}

function readConversation(value: unknown): Decision["conversation"] {
  if (!isJsonObject(value)) return undefined;
  const { agent, id } = value;
  return typeof agent === "string" && typeof id === "string" ? { agent, id } : undefined;
}

/** Paths, globs and folders, from strings, `{path, op}` objects or `added`/`modified`/`removed` lists. */
export function readPathList(items: unknown[], rests: JsonObject[] = []): string[] {
  const paths = items.flatMap((item): string[] => {
    if (!isJsonObject(item)) return [typeof item === "string" ? item : asText(item)];
    const fields = new LooseObject(item);
    const named = fields.items(
      "path",
      "file",
      "filename",
      "name",
      "from",
      "to",
      ...FILE_LISTS,
      ...FILE_GROUPS,
    );
    fields.items("op");
    const rest = fields.rest();
    if (rest) rests.push(rest);
    return readPathList(asItems(named), rests);
  });
  return [...new Set(paths)];
}
