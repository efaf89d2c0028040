import { findWords, fold, stem } from "../tokens.ts";
import { CHINESE } from "./chinese.ts";
import { NEAR } from "./near.ts";
import { SAME } from "./same.ts";

export interface Synonym {
  /** How many of the query's words it stands for. */
  length: number;
  text: string;
  /** Against 1 for the words as they were typed. */
  weight: number;
}

/** The weight of another name for the very same thing. */
export const SAME_THING = 0.9;

const TABLES = [
  { groups: SAME, weight: SAME_THING },
  { groups: NEAR, weight: 0.65 },
  { groups: CHINESE, weight: 0.8 },
];

/** Other wordings for what `keys` starts with. A key is a word's stem, or one Chinese character. */
export function synonymsAtStart(keys: string[]): Synonym[] {
  const [first = ""] = keys;
  // Stemming may change a last letter. Only the groups with the rest are parsed, which keeps the start quick.
  const start = first.length > 3 ? first.slice(0, -1) : first.replace(/(?<=.)i$/, "");
  return TABLES.flatMap(({ groups, weight }) =>
    groupsWith(groups, start).flatMap((members) =>
      members
        .filter((member) => member.startsWith(start))
        .flatMap((member) => {
          const own = keysOf(member);
          if (!own.every((key, at) => key === keys[at])) return [];
          return members
            .filter((text) => text !== member)
            .map((text) => ({ length: own.length, text, weight }));
        }),
    ),
  );
}

function groupsWith(groups: string, start: string): string[][] {
  const found: string[][] = [];
  for (let at = start ? groups.indexOf(start) : -1; at >= 0; at = groups.indexOf(start, at + 1)) {
    if (groups[at - 1] !== "\n" && groups[at - 2] !== ",") continue;
    const end = groups.indexOf("\n", at);
    found.push(groups.slice(groups.lastIndexOf("\n", at) + 1, end).split(", "));
    at = end;
  }
  return found;
}

function keysOf(member: string): string[] {
  return findWords(member).flatMap(({ text, isCjk }) => (isCjk ? [...text] : [stem(fold(text))]));
}
