import { isDeepStrictEqual } from "node:util";
import { type Span, scanObjects } from "./json-scan.ts";
import { handsOver, isDisowned } from "./surroundings.ts";
import { withoutThoughts } from "./thoughts.ts";

interface Asked {
  prompt: string;
  /** Its keys tell an answer from other JSON that the reply mentions. */
  schema: Record<string, unknown> | undefined;
}

/** The one JSON object that a reply gives as its answer, alone or among words. In doubt there is none. */
export function findJsonObject(reply: string, { prompt, schema }: Asked): object | undefined {
  const text = withoutThoughts(reply).trim();
  const keys = Object.keys(schema?.properties ?? {});
  const spans = scanObjects(text) ?? [];
  const answers = spans.filter(({ value = {} }) => keys.some((key) => Object.hasOwn(value, key)));
  // A lone object with other keys is passed on, so that the model is told which are missing.
  const [first] = spans[0]?.start === 0 && spans[0].end === text.length ? spans : answers;
  if (!first?.value || answers.some(({ value }) => !isDeepStrictEqual(value, first.value))) return undefined;

  const given = answers.length > 0 ? answers : [first];
  const prose = outside(text, given);
  if (namesKey(prose, keys) || isDisowned(prose)) return undefined;
  // Some servers put the opening tag in the prompt, so only this one shows that what came before was a draft.
  const thoughtsEnd = text.lastIndexOf("</think>");
  const isFinal = ({ start, end }: Span): boolean =>
    end > thoughtsEnd && handsOver(text.slice(0, start), text.slice(end));
  if (!given.some(isFinal)) return undefined;
  // `{"findings": []}` alone has no other way to be said, so the prompt may hold it too.
  const hasWords = /[\p{L}\p{N}]/u.test(prose.replace(/json/gi, "")) || hasSentence(first.value);
  return hasWords && holds(squeezed(prompt), squeezed(text.slice(first.start, first.end)))
    ? undefined
    : first.value;
}

/** What a reply says outside its JSON and its reasoning. Redaction may have broken that JSON. */
export function wordsAround(reply: string): string {
  const text = withoutThoughts(reply);
  const spans = scanObjects(text) ?? [];
  if (spans.length > 0 && spans.every(({ value }) => value)) return outside(text, spans);
  return `${text.slice(0, Math.max(text.indexOf("{"), 0))}\n${text.slice(text.lastIndexOf("}") + 1)}`;
}

function outside(text: string, spans: readonly Span[]): string {
  return [0, ...spans.map(({ end }) => end)].map((from, at) => text.slice(from, spans[at]?.start)).join("\n");
}

/** Part of another answer, which could not be read. */
function namesKey(prose: string, keys: readonly string[]): boolean {
  const names = prose.matchAll(/["'“](\w+)["'”]\s{0,3}:|\{\s{0,20}(\w+) ?:/g);
  return [...names].some(([, quoted, bare]) => keys.includes(quoted ?? bare ?? ""));
}

function hasSentence(value: unknown): boolean {
  if (typeof value === "string") return /\S\s+\S|[.。]$|\P{ASCII}/u.test(value);
  return typeof value === "object" && value !== null && Object.values(value).some(hasSentence);
}

/** Without layout, escapes, and the marks that a diff, a comment or a quotation puts before each line. */
const squeezed = (text: string): string => text.replace(/\\[nrt]|[\s\\+\-*/#>,]/g, "");

/** Knuth-Morris-Pratt, since `includes` takes quadratic time on long, repetitive text. */
function holds(text: string, part: string): boolean {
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
