// V8 compiles a pattern when it first runs, and again when it runs a second time, and the hook's code cache holds
// neither. A commit would spend most of its extraction on that, so these match plain text instead.
// Each list is a constant, with "|" between its items. An item that starts with "^" counts only at the start.

interface Cues {
  starts: string[];
  parts: string[];
  uses: number;
  /** The same list as a pattern, once it has been used often enough to repay compiling. */
  pattern: RegExp | undefined;
}

const USES_BEFORE_COMPILING = 300;

const sets = new Map<string, Set<string>>();
const cueLists = new Map<string, Cues>();
const wordLists = new Map<string, Cues>();

export function isOneOf(list: string, text: string | undefined): boolean {
  let set = sets.get(list);
  if (!set) {
    set = new Set(list.split("|"));
    sets.set(list, set);
  }
  return text !== undefined && set.has(text);
}

function readCues(lists: Map<string, Cues>, list: string, compile: (list: string) => RegExp): Cues {
  let cues = lists.get(list);
  if (!cues) {
    cues = { starts: [], parts: [], uses: 0, pattern: undefined };
    for (const item of list.split("|")) {
      if (item[0] === "^") cues.starts.push(item.slice(1));
      else cues.parts.push(item);
    }
    lists.set(list, cues);
  }
  if (!cues.pattern && ++cues.uses > USES_BEFORE_COMPILING) cues.pattern = compile(list);
  return cues;
}

const escaped = (list: string): string => list.replace(/[\\$.*+?()[\]{}]/g, "\\$&");
const compileCues = (list: string): RegExp => new RegExp(escaped(list), "i");
const compileWords = (list: string): RegExp => new RegExp(`\\b(?:${escaped(list)})\\b`);

/** Whether the text, in any case, holds an item of this lower-case list. */
export function mentions(list: string, text: string): boolean {
  if (!text) return false;
  const { starts, parts, pattern } = readCues(cueLists, list, compileCues);
  if (pattern) return pattern.test(text);
  const lower = text.toLowerCase();
  return starts.some((start) => lower.startsWith(start)) || parts.some((part) => lower.includes(part));
}

const isWordChar = (char = ""): boolean =>
  (char >= "a" && char <= "z") ||
  (char >= "A" && char <= "Z") ||
  (char >= "0" && char <= "9") ||
  char === "_";

/** Whether the text holds an item of the list as whole words, in the same case. */
export function hasWord(list: string, text: string): boolean {
  const { starts, parts, pattern } = readCues(wordLists, list, compileWords);
  if (pattern) return pattern.test(text);
  for (const start of starts) if (text.startsWith(start) && !isWordChar(text[start.length])) return true;
  for (const part of parts) {
    for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1))
      if (!isWordChar(text[at - 1]) && !isWordChar(text[at + part.length])) return true;
  }
  return false;
}

/** A pattern that runs only on a text that mentions one of the cues. Whatever it can match must hold one. */
export function cued(cues: string, pattern: RegExp): Pick<RegExp, "test" | "exec"> {
  let compiled: RegExp | undefined;
  const isCued = (text: string): boolean => {
    if (compiled) return text !== "" && compiled.test(text);
    compiled = cueLists.get(cues)?.pattern;
    return mentions(cues, text);
  };
  return {
    test: (text) => isCued(text) && pattern.test(text),
    exec: (text) => (isCued(text) ? pattern.exec(text) : null),
  };
}
