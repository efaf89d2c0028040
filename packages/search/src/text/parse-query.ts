import { CJK_STOP_WORDS, STOP_WORDS } from "./stop-words.ts";
import { bigrams, findWords, fold, splitIdentifier, stem, type Word } from "./tokens.ts";

/** Tokens that must stand side by side. */
export interface Phrase {
  tokens: string[];
  /** The last word as typed, when it may go on. */
  unfinished?: string | undefined;
}

/** Ways to write one thing: `useState` is "use state" or "usestate". */
export type Term = Phrase[];

/** A word of the query, words joined by punctuation, or one Chinese character. */
export interface QueryUnit {
  /** As typed, but folded. */
  text: string;
  /** The stem, or the character. Empty where something was dropped from Chinese. */
  key: string;
  kind: "word" | "character" | "stop";
  /** Empty for a character, whose terms are the pairs that it is in. */
  term: Term;
}

export interface ParsedQuery {
  /** What is asked for, in order. */
  units: QueryUnit[];
  /** Any of these will do, and each one found ranks an entry higher. */
  optional: Term[];
  required: Term[];
  excluded: Term[];
  /** It asks about an option that was turned down. */
  asksWhyNot: boolean;
  /** It is a question, and not a look-up of some words. */
  isQuestion: boolean;
  /** It is a question that only a reason can answer. */
  asksWhy: boolean;
}

export const MAX_QUERY_LENGTH = 2000;
const PIECE = /(?<![^\s])(-?)["“”「]([^"“”」]*)["“”」]|["“「]([^"“”」]*)["”」]|[^\s"“”「]+/gu;
/** Matches `-word`, but neither `--force` nor the number in "why return -1?". */
const EXCLUSION = /^-(?!\d+(?:\.\d+)?\p{P}*$)[^-]/u;
const BETWEEN_TERMS = /[,;?!|，。；？！、]+/;
const WHY_NOT =
  /\bwhy (?:not|no|\w{2,6}n['’]?t we|\w{2,6} we not|we (?:did|do)(?:n['’]?t| not))\b|\b(?:reject(?:ed)?|instead of|rather than)\b|(?:为什么|為什麼|为何|为啥)(?:不|没有?)[用选]|而不是/i;
const QUESTION =
  /^\s*(?:how|what|when|where|which|who)(?:['’]s)?\s+\S+\s+\S|\bwhy\s+\S|\breasons? (?:for|behind|to)\b|\S\s+\S+\s*\?\s*$|？\s*$|\p{sc=Han}\?\s*$|为什么|為什麼|为何|為何|为啥|怎么|如何|原因|[吗嗎呢]\s*$/iu;
const WHY =
  /\b(?:why|how come|reasons?|rationale|purpose|point of)\b|^\s*what\b.*\bfor\s*\?|[为為][什何啥]|原因|目的|理由/isu;
const CONTRACTION = /['’](?:s|t|d|m|re|ve|ll)\b/gi;

/** Reads whatever was typed. Nothing is a syntax error: a stray quote or operator is just punctuation. */
export function parseQuery(typed: string, lastIsUnfinished = false): ParsedQuery {
  // A name pasted from macOS may spell Hangul and kana in parts.
  const text = typed.normalize("NFC");
  const isQuestion = QUESTION.test(text);
  const kind = {
    isQuestion,
    asksWhy: isQuestion && WHY.test(text),
    asksWhyNot: WHY_NOT.test(text),
  };
  const query: ParsedQuery = { units: [], optional: [], required: [], excluded: [], ...kind };
  const stopWords: Term[] = [];
  for (const match of text.matchAll(PIECE)) {
    const [piece, minus] = match;
    const quoted = match[2] ?? match[3];
    if (quoted !== undefined) {
      const term = toTerm(findWords(quoted), false);
      add(minus ? query.excluded : query.required, term);
      if (!minus && term.length > 0) query.units.push({ text: "", key: "", kind: "word", term });
    } else if (EXCLUSION.test(piece)) add(query.excluded, toTerm(findWords(piece), piece.endsWith("*")));
    else {
      const isTyping =
        lastIsUnfinished && match.index + piece.length === text.length && !/[?？]$/.test(piece);
      const groups = piece.replace(CONTRACTION, "").split(BETWEEN_TERMS).flatMap(groupWords);
      for (const [at, words] of groups.entries()) {
        const isOpen = at === groups.length - 1 && (isTyping || piece.endsWith("*"));
        const [first] = words as [Word];
        if (first.isCjk) addCjk(first.text, query, stopWords);
        else {
          const isStopWord = words.length === 1 && STOP_WORDS.has(fold(first.text)) && !piece.endsWith("*");
          const term = toTerm(words, isOpen);
          add(isStopWord ? stopWords : query.optional, term);
          const text = words.map((word) => fold(word.text)).join("");
          query.units.push({ text, key: stem(text), kind: isStopWord ? "stop" : "word", term });
        }
      }
    }
  }
  const { units, optional, required, excluded } = query;
  const hasWords = optional.length + required.length > 0;
  return {
    units: hasWords ? units : distinct(stopWords).map((term) => ({ text: "", key: "", kind: "word", term })),
    optional: distinct(hasWords ? optional : stopWords),
    required: distinct(required),
    excluded,
    ...kind,
  };
}

export function withoutExclusions(text: string): string {
  return text.replace(PIECE, (piece) => (EXCLUSION.test(piece) ? "" : piece));
}

function add(terms: Term[], term: Term): void {
  if (term.length > 0) terms.push(term);
}

function distinct(terms: Term[]): Term[] {
  return [...new Map(terms.map((term) => [JSON.stringify(term), term])).values()];
}

/** Words joined by punctuation (`src/db.ts`, `read-only`) stay together; Chinese stands apart. */
function groupWords(text: string): Word[][] {
  const groups: Word[][] = [];
  for (const word of findWords(text)) {
    const last = groups.at(-1);
    if (last && !word.isCjk && !last[0]?.isCjk) last.push(word);
    else groups.push([word]);
  }
  return groups;
}

function addCjk(run: string, { optional: terms, units }: ParsedQuery, stopWords: Term[]): void {
  const pieces = run.split(CJK_STOP_WORDS).filter(Boolean);
  for (const piece of pieces.length > 0 ? pieces : [run]) {
    const tokens = bigrams(piece);
    const pairs = tokens.slice(0, -1);
    for (const pair of pairs) add(pieces.length > 0 ? terms : stopWords, [{ tokens: [pair] }]);
    // One character left between question words says little.
    if (pairs.length === 0) add(piece === run ? terms : stopWords, [{ tokens, unfinished: piece }]);
    if (pieces.length === 0) continue;
    for (const key of piece) units.push({ text: key, key, kind: "character", term: [] });
    units.push({ text: "", key: "", kind: "stop", term: [] });
  }
}

export function toTerm(words: Word[], isOpen: boolean): Term {
  const last = words.at(-1);
  if (!last) return [];
  const folded = words.flatMap((word) =>
    word.isCjk ? bigrams(word.text) : splitIdentifier(word.text).map(fold),
  );
  if (last.isCjk) {
    // In the index the last character is paired with whatever follows it.
    const isSingle = [...last.text].length === 1;
    return [isSingle ? toPhrase(folded, true) : toPhrase(folded.slice(0, -1), false)];
  }
  const phrases = [toPhrase(folded, isOpen)];
  const canJoin =
    folded.length > 1 && words.every((word) => !word.isCjk) && !/^[\d.]+$/.test(folded.join(""));
  if (canJoin) phrases.push(toPhrase([fold(folded.join(""))], isOpen));
  return phrases.filter((phrase) => phrase.tokens.length > 0);
}

function toPhrase(folded: string[], isOpen: boolean): Phrase {
  const words = folded.filter(Boolean);
  return isOpen ? { tokens: words.map(stem), unfinished: words.at(-1) } : { tokens: words.map(stem) };
}
