import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

/** Points at a reason in a commit's message, or in one of its files, so that no one else's text is kept here. */
export interface Label {
  sha: string;
  path?: string;
  span: [start: number, end: number];
}

/** Model-labelled why-questions about one public repository. One with no answers is not answered by its history. */
export interface LabelSet {
  name: string;
  repository: string;
  commit: string;
  use: string;
  questions: { question: string; answers: Label[] }[];
}

const SHARE_SHOWN = 0.8;

export function readLabelSets(): LabelSet[] {
  const files = readdirSync(new URL(".", import.meta.url)).filter((file) => file.endsWith(".json"));
  return files.map((file) => {
    const { head, ...set } = JSON.parse(readFileSync(new URL(file, import.meta.url), "utf8"));
    return { ...set, name: file.slice(0, -".json".length), commit: head };
  });
}

export function readQuote(dir: string, { sha, path, span }: Label): string {
  const args = path ? ["cat-file", "blob", `${sha}:${path}`] : ["log", "-1", "--format=%B", sha];
  return execFileSync("git", ["-C", dir, ...args], { encoding: "utf8", maxBuffer: 2 ** 26 }).slice(...span);
}

/** Whether the text has four fifths of the quote's pairs of neighbouring words. Case and punctuation do not count. */
export function shows(text: string, quote: string): boolean {
  const wordsOf = (some: string): string[] =>
    some.toLowerCase().match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];
  const words = wordsOf(quote);
  const pairs = words.length > 1 ? words.slice(1).map((word, at) => `${words[at]} ${word}`) : words;
  const printed = ` ${wordsOf(text).join(" ")} `;
  const found = pairs.filter((pair) => printed.includes(` ${pair} `));
  return found.length > 0 && found.length >= SHARE_SHOWN * pairs.length;
}
