import { mentions } from "@whytrail/extract";
import type { DiffLine } from "@whytrail/git";
import type { Decision } from "@whytrail/history";
import type { Change } from "../types.ts";
import { isAlgorithm } from "./apis.ts";
import { type WatchedFile, watchedFiles } from "./files.ts";
import { packageNames } from "./package-names.ts";
import { keysOfRejection, readRejections } from "./rejections.ts";
import { squash } from "./technologies.ts";

const LINE_CHARS = 1000;
/** An import, or one line of a list of them. */
export const MAY_IMPORT = /\b(?:import|from|require|use|crate)\b|^\s*(?:[\w.]+ )?["'][^\s"']+["']\W*$/;

/** Such as one line of the names that an import lists. */
const ONLY_NAMES = /^[\w\s,:{}]*\)?;?\s?(?:#|\/\/|$)/;

const mayImport = (line: string): boolean =>
  mentions(`import|from|require|use|crate|"|'`, line) && MAY_IMPORT.test(line);

/** The words by which a store finds this decision. A change that shares none with it brings in none of its options. */
export const optionKeys = (decision: Decision): string[] => [
  ...new Set(readRejections(decision).flatMap(keysOfRejection)),
];

/**
 * The keys of a file's added or removed lines. Comments and strings are among them, since that needs no whole file.
 * `onlyImports` leaves out the words of plain code, which matter only in a decision's own files.
 */
export function keysOfFile(file: WatchedFile, side: DiffLine["kind"], onlyImports = false): Set<string> {
  const specs = new Set<string>();
  const words = new Set<string>();
  const add = (to: Set<string>, found: string[] | null): void => {
    for (const one of found ?? []) to.add(one);
  };
  for (const { kind, text } of file.change.hunks.flatMap(({ lines }) => lines)) {
    if (kind !== side) continue;
    const line = text.slice(0, LINE_CHARS);
    if (file.kind !== "code" || mayImport(line)) {
      add(specs, line.match(/[\w@][\w@./-]*/g));
      add(specs, line.match(/[\w-]+/g));
    }
    if (file.kind === "images") add(specs, line.match(/[a-z]+/g));
    if (file.kind !== "code") continue;
    if (file.language === "rust") add(specs, line.match(/\b\w+(?=::)/g));
    if (onlyImports && !mayImport(line) && !ONLY_NAMES.test(line.trim())) continue;
    add(words, line.match(/\w+/g));
    if (line.includes("-")) add(words, line.match(/\b[a-z]+-\d+/gi));
  }
  const keys = new Set<string>();
  for (const spec of specs) add(keys, packageNames(spec));
  for (const word of words) {
    keys.add(squash(word));
    if (word === word.toLowerCase()) continue;
    // The ends of MODE_ECB and SigningMethodHS256.
    const end = /(?<=_|[a-z])[A-Z]{2,6}\d*$/.exec(word)?.[0].toLowerCase();
    if (end && isAlgorithm(end)) keys.add(end);
  }
  return keys;
}

export const keysOfChange = (change: Pick<Change, "files">, onlyImports = false): string[] => [
  ...new Set(watchedFiles(change.files).flatMap((file) => [...keysOfFile(file, "added", onlyImports)])),
];
