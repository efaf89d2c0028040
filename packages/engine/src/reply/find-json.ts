import { isDeepStrictEqual } from "node:util";
import { type JsonSpan, scanObjects } from "./json-scan.ts";
import { withoutThoughts } from "./thoughts.ts";

interface JsonRequest {
  prompt: string;
  /** Its keys tell an answer from other JSON that the reply mentions. */
  schema: Record<string, unknown> | undefined;
}

/** The objects of a reply that may be its answer, or why there is none. */
export interface FoundJson {
  json?: unknown;
  /** Those after the first. */
  others?: unknown[];
  unreadable?: string;
}

const MAX_OBJECTS = 10;

/** Finds a reply's JSON, whatever words are around it. Which object fits the schema is for its form to say. */
export function findJson(reply: string, { prompt, schema }: JsonRequest): FoundJson {
  const whole = withoutThoughts(reply).trim();
  const keys = Object.keys(schema?.properties ?? {});
  const all = scanObjects(whole, keys);
  // Some servers put `<think>` in the prompt, so only the closing tag shows that what came before was a draft.
  const thoughtsEnd = whole.lastIndexOf("</think>");
  const spans = all.filter(({ end }) => end > thoughtsEnd);
  const textOf = ({ start, end }: { start: number; end: number }): string => whole.slice(start, end);
  const isAlone =
    spans.length === 1 &&
    /^\W*(?:json)?\W*$/i.test(whole.replace(textOf(spans[0] ?? { start: 0, end: 0 }), ""));
  // A lone object with other keys is passed on, so that the model is told which are missing.
  const keyed = spans.filter(
    (span) =>
      isAlone ||
      keys.some((key) => (span.value ? Object.hasOwn(span.value, key) : textOf(span).includes(`"${key}"`))),
  );
  // Beside an object that stands by itself, one in mid-sentence is only mentioned.
  const apart = keyed.length > MAX_OBJECTS ? keyed : keyed.filter((span) => !isInSentence(whole, span));
  const answers = apart.length > 0 ? apart : keyed;
  const fault = answers.find(({ value }) => !value)?.fault;
  if (fault) return { unreadable: fault };
  const given = withoutLayout(answers.length > 0 ? prompt : "");
  const distinct = answers
    .slice(0, MAX_OBJECTS + 1)
    .filter(
      ({ value }, at, some) => !some.slice(0, at).some((other) => isDeepStrictEqual(other.value, value)),
    );
  if (answers.length > MAX_OBJECTS) return { unreadable: `it has over ${MAX_OBJECTS} JSON objects` };
  // JSON copied from the prompt is no answer, unless it is as bare as `{"findings": []}`, which has no other wording.
  const own = distinct.filter(
    (span) => (isAlone && !hasSentence(span.value)) || !containsText(given, withoutLayout(textOf(span))),
  );
  const [json, ...others] = own.map(({ value }) => value);
  if (json) return { json, ...(others.length > 0 && { others }) };
  return {
    unreadable:
      distinct.length > 0
        ? "its JSON only repeats the prompt"
        : "it has no JSON object with the keys asked for",
  };
}

function isInSentence(text: string, { start, end }: JsonSpan): boolean {
  const before = text.slice(text.lastIndexOf("\n", start) + 1, start);
  return (
    /\p{L}/u.test(before.replace(/`{3}\w*|<\w+>/g, "")) &&
    /^(?!```|<\/)[^\n]*?[\p{L}`]/u.test(text.slice(end, end + 200))
  );
}

function hasSentence(value: unknown): boolean {
  if (typeof value === "string") return /\S\s+\S|[.。]$|\P{ASCII}/u.test(value);
  return typeof value === "object" && value !== null && Object.values(value).some(hasSentence);
}

/** Without layout, escapes, and the marks that a diff, a comment or a quotation puts before each line. */
const withoutLayout = (text: string): string => text.replace(/\\[nrt]|[\s\\+\-*/#>,]/g, "");

/** Knuth-Morris-Pratt, since `includes` takes quadratic time on long, repetitive text. */
function containsText(text: string, part: string): boolean {
  const borders = new Uint32Array(part.length);
  const extended = (length: number, letter: string | undefined): number => {
    let matched = length;
    while (matched > 0 && part[matched] !== letter) matched = borders[matched - 1] ?? 0;
    return part[matched] === letter ? matched + 1 : 0;
  };
  for (let at = 1; at < part.length; at++) borders[at] = extended(borders[at - 1] ?? 0, part[at]);
  let matched = 0;
  for (let at = 0; at < text.length && matched < part.length; at++) matched = extended(matched, text[at]);
  return matched === part.length;
}
