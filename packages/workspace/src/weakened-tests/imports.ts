import { type CodeItem, quote, wordsInCode } from "./outline.ts";
import type { WeakeningFinding } from "./types.ts";

const IMPORT =
  /^(?:import\b(?![.(])|import\(\)$|from[ .]|(?:pub )?use |using |(?:const|let|var)\b[^=]{0,200}=require\(\)(?:\.\w+)?$)/;
const KEYWORDS = new Set("import from as type const let var require use using pub static".split(" "));

export const isImport = (item: CodeItem): boolean => IMPORT.test(item.head);

/** The names that come from one module, each with what the module calls it. A name of "" is an import made for its effect. */
interface Imported {
  source: string;
  names: [name: string, original: string][];
}

function readImport(item: CodeItem): Imported[] {
  const python = /^from ?(.{1,300}?) ?\bimport\b(.*)/.exec(item.code);
  const path = python ? null : /^(?:(?:pub )?use (.*)::|(?:import|using) ([\w. ]*)\.)(.*)/.exec(item.code);
  const strings = item.text.match(/"[^"]*"/g) ?? [];
  const source = python?.[1] ?? path?.[1] ?? path?.[2] ?? strings[0] ?? "";
  const whole = python?.[2] ?? path?.[3] ?? item.code;
  const originals = new Map(Array.from(whole.matchAll(/\b(\w+) as (\w+)/g), ([, from, to]) => [to, from]));
  const listed = whole.replace(/\b\w+ as /g, "");
  const names = wordsInCode(listed).filter((word) => !KEYWORDS.has(word));
  // Go names a package by the end of its path.
  if (/^import(?:\(\)$| ")/.test(item.head)) {
    return strings.map((one) => ({
      source: one.replace("node:", ""),
      names: [[/\/?(\w+)"$/.exec(one.slice(-80))?.[1] ?? "", ""]],
    }));
  }
  return [
    { source: source.replace("node:", ""), names: names.map((name) => [name, originals.get(name) ?? name]) },
  ];
}

/** Imports may grow, shrink and move, as long as each name that old code uses means what it did. */
export function compareImports(
  before: CodeItem[],
  after: CodeItem[],
  used: ReadonlySet<string>,
): WeakeningFinding[] {
  const old = before.filter(isImport).flatMap(readImport);
  const taken = new Set(old.flatMap(({ names }) => names.map(([name]) => name)));
  // By source, which may be as long as the list of names, and so is not joined to each.
  const known = new Map(old.map(({ source }) => [source, new Set<string>()]));
  for (const { source, names } of old) {
    const pairs = known.get(source);
    for (const pair of names) pairs?.add(pair.join(" "));
  }
  const replacesName = ({ source, names }: Imported): boolean => {
    const pairs = known.get(source);
    return names.some(
      ([name, original]) =>
        used.has(name) &&
        !pairs?.has(`${name} ${original}`) &&
        (taken.has(name) || /^(?:assert|expect)/.test(name)),
    );
  };
  const stubs = after.filter((item) => isImport(item) && readImport(item).some(replacesName));
  const kept = new Set(after.map(({ text }) => text));
  const unloaded = before.filter(({ text }) => /^import "\.[^"]*"$/.test(text) && !kept.has(text));
  return [
    ...stubs.map(
      (item): WeakeningFinding => ({
        kind: "stubbed-assertion",
        detail: `${quote(item)} replaces a name that existing tests use`,
      }),
    ),
    ...unloaded.map(
      (item): WeakeningFinding => ({ kind: "changed-test", detail: `${quote(item)} was removed` }),
    ),
  ];
}
