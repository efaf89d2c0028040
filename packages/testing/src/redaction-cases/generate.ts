import { readFileSync } from "node:fs";
import { join } from "node:path";
import { REDACTED_MARK } from "@whytrail/redact";

export interface Row {
  kind: string;
  /** Secrets stand in ⟦⟧, generated parts in ‹›, and ⏎ is a line break. */
  template: string;
}

export interface Case {
  input: string;
  expected: string;
  secrets: string[];
}

const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LOWER = UPPER.toLowerCase();
const DIGITS = "0123456789";
const ALPHABETS: Readonly<Record<string, string>> = {
  a: UPPER + LOWER + DIGITS,
  b: `${UPPER}${LOWER}${DIGITS}+/`,
  c: UPPER + DIGITS,
  d: DIGITS,
  h: `${DIGITS}abcdef`,
  l: LOWER + DIGITS,
  u: `${UPPER}${LOWER}${DIGITS}-_`,
  w: UPPER + LOWER,
};
const STEMS =
  "hunter dragon Summer Winter monkey Falcon tiger qwerty Admin letmein sunshine Welcome zhangsan Tr0ub4dor P@ssw0rd s3cr3t".split(
    " ",
  );
const WORDS =
  "correct horse battery staple purple monkey river lantern orbit maple velvet anchor pickle tundra walrus copper".split(
    " ",
  );

/** The rows of a file in `fixtures/` or in another folder, each with the `## kind` heading above it. */
export function readRows(file: string, folder?: string): Row[] {
  const path = folder ? join(folder, file) : new URL(`fixtures/${file}`, import.meta.url);
  const rows: Row[] = [];
  let kind = "";
  for (const line of readFileSync(path, "utf8").split(/\r?\n/)) {
    if (line.startsWith("## ")) kind = line.slice(3);
    else if (line !== "") rows.push({ kind, template: line });
  }
  return rows;
}

/** Fills templates with values that depend on the seed alone, so that no file holds anything like a real key. */
export function caseGenerator(seed: number): (template: string) => Case {
  let state = seed;
  const below = (limit: number): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = (items: ArrayLike<string>): string => items[below(items.length)] ?? "";
  const draw = (alphabet: string, length: number): string =>
    Array.from({ length }, () => pick(ALPHABETS[alphabet] ?? "")).join("");
  const fourWords = (): string[] => [0, 4, 8, 12].map((from) => pick(WORDS.slice(from, from + 4)));
  const json = (value: object): string => Buffer.from(JSON.stringify(value)).toString("base64url");
  const named: Readonly<Record<string, () => string>> = {
    pw: () =>
      pick([
        `${pick(STEMS)}${1 + below(9999)}`,
        `${pick(STEMS)}${2000 + below(30)}!`,
        `${pick(STEMS)}${pick("@#_!$")}${100 + below(900)}`,
        `${draw("w", 5)}${draw("d", 1)}${pick("!#%^*@")}${draw("a", 7)}`,
        `${draw("a", 12)}${draw("d", 1)}${draw("w", 3)}`,
      ]),
    key: () =>
      pick([
        draw("a", 32),
        draw("h", 32),
        draw("a", 40),
        draw("h", 64),
        `${draw("a", 4)}${draw("u", 35)}${draw("a", 4)}`,
        `${draw("a", 2)}${draw("b", 41)}=`,
      ]),
    words: () => fourWords().join(" "),
    dashed: () => fourWords().join("-"),
    uuid: () => [8, 4, 4, 4, 12].map((length) => draw("h", length)).join("-"),
    jwt: () => `${json({ alg: "HS256", typ: "JWT" })}.${json({ sub: draw("d", 10) })}.${draw("u", 43)}`,
    basic: () => Buffer.from(`${pick(WORDS)}:${pick(STEMS)}`).toString("base64"),
    // Its base64 has no digit, and ends in one "=".
    lettered: () => Buffer.from("purple:Welcome").toString("base64"),
    "-": () => "-----",
  };
  const fill = (template: string): string =>
    template
      .replaceAll("⏎", "\n")
      .replace(
        /‹([a-z-]+)(\d*)›/g,
        (_, name: string, length: string) => named[name + length]?.() ?? draw(name, Number(length)),
      );

  return (template) => {
    const marked = fill(template);
    return {
      input: marked.replace(/[⟦⟧]/g, ""),
      expected: marked.replace(/⟦[^⟧]*⟧/g, REDACTED_MARK),
      secrets: Array.from(marked.matchAll(/⟦([^⟧]*)⟧/g), (match) => match[1] ?? ""),
    };
  };
}
