import { MAX_QUERY_LENGTH, type Phrase, parseQuery } from "./parse-query.ts";
import { bigrams, findWords, fold, splitIdentifier, stem } from "./tokens.ts";
import { findWordings } from "./wordings.ts";

export interface Segment {
  text: string;
  match: boolean;
}

interface Located {
  word: string;
  token: string;
  start: number;
  end: number;
  isCjk: boolean;
}

/**
 * Cuts `text` where the query matches it, by the rules of the index. The segments, joined, are `text`.
 * With `prefix`, the query's last word may be unfinished.
 */
export function highlight(text: string, queryText: string, prefix = true): Segment[] {
  const phrases = queryPhrases(queryText.slice(0, MAX_QUERY_LENGTH), prefix);
  const spans = (phrases.length > 0 ? locateTokens(text) : [])
    .flatMap((tokens) => phrases.flatMap((phrase) => findPhrase(tokens, phrase)))
    .sort(([a], [b]) => a - b);
  const segments: Segment[] = [];
  let done = 0;
  for (const [start, end] of spans) {
    if (end <= done) continue;
    const last = segments.at(-1);
    if (last && start <= done) last.text += text.slice(done, end);
    else
      segments.push(
        { text: text.slice(done, start), match: false },
        { text: text.slice(start, end), match: true },
      );
    done = end;
  }
  return [...segments, { text: text.slice(done), match: false }].filter((segment) => segment.text);
}

/** Whether a text that is not in the index would be found. */
export function matchesQuery(text: string, queryText: string): boolean {
  const { required, excluded } = parseQuery(queryText.slice(0, MAX_QUERY_LENGTH));
  const located = locateTokens(text);
  const holds = (term: Phrase[]): boolean =>
    term.some((phrase) => located.some((tokens) => findPhrase(tokens, phrase).length > 0));
  return (
    required.every(holds) &&
    !excluded.some(holds) &&
    highlight(text, queryText, false).some(({ match }) => match)
  );
}

let latest: { key: string; phrases: Phrase[] } | undefined;

/** A page highlights many texts for one query. */
function queryPhrases(queryText: string, prefix: boolean): Phrase[] {
  const key = `${prefix} ${queryText}`;
  if (latest?.key !== key) {
    const wordings = findWordings(parseQuery(queryText, prefix));
    latest = { key, phrases: wordings.filter(({ role }) => role !== "hint").flatMap(({ term }) => term) };
  }
  return latest.phrases;
}

/** The tokens in their order, and the whole identifiers. */
function locateTokens(text: string): [Located[], Located[]] {
  const parts: Located[] = [];
  const wholes: Located[] = [];
  const located = (piece: string, start: number, isCjk: boolean): Located => {
    const word = isCjk ? piece : fold(piece);
    return { word, token: stem(word), start, end: start + piece.length, isCjk };
  };
  for (const { text: word, start, isCjk } of findWords(text)) {
    const pieces = isCjk ? bigrams(word) : splitIdentifier(word);
    let at = start;
    for (const piece of pieces) {
      parts.push(located(piece, at, isCjk));
      at += isCjk ? ([...piece][0] as string).length : piece.length;
    }
    if (!isCjk && pieces.length > 1) wholes.push(located(word, start, false));
  }
  return [parts, wholes];
}

function findPhrase(found: Located[], { tokens, unfinished }: Phrase): [number, number][] {
  const spans: [number, number][] = [];
  const lastAt = tokens.length - 1;
  for (let at = 0; at + lastAt < found.length; at++) {
    const last = found[at + lastAt] as Located;
    const isOpenMatch = unfinished !== undefined && last.word.startsWith(unfinished);
    if (!tokens.every((token, n) => found[at + n]?.token === token || (n === lastAt && isOpenMatch)))
      continue;
    spans.push([
      (found[at] as Located).start,
      isOpenMatch && last.isCjk ? last.start + unfinished.length : last.end,
    ]);
  }
  return spans;
}
