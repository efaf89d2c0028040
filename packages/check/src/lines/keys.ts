import { mentions } from "@whytrail/extract";
import type { FileChange } from "@whytrail/git";
import type { Change } from "../types.ts";
import { atomsOf, type CodeLine, hash, isTelling, lineId } from "./atoms.ts";
import { mayHoldDecidedLines, regionsOf, textsOf } from "./code.ts";

/** "-" is a key of removed lines, and "+" of added ones. */
type Sign = "-" | "+";

const wordKey = (sign: Sign, path: string, word: string): string =>
  sign + hash(`${path}\n${word}`).toString(36);

/** Code can be put inside a comment without a change to its own lines. */
export const blockCommentKey = (path: string): string => wordKey("-", path, "/*");

/** The whole line finds it in any file. Its longest word finds it in its own file, however it is wrapped. */
export function keysOfLine(sign: Sign, path: string, { atoms }: Pick<CodeLine, "atoms">): string[] {
  const longest = atoms
    .filter(isTelling)
    .reduce((best, atom) => (atom.length > best.length ? atom : best), "");
  return [sign + lineId(atoms), wordKey(sign, path, longest)];
}

export const packageKey = (path: string, name: string): string =>
  keysOfLine("+", path, { atoms: atomsOf(name) })[1] as string;

const opensComment = ({ hunks }: FileChange): boolean =>
  hunks.some((hunk) => {
    const text = textsOf(hunk, "added").join("\n");
    if (!mentions(`/*|*/|"""|'''|<!--|-->`, text)) return false;
    const marks = text.match(/(?<!\S)\/\*|\*\/|"""|'''|<!--|-->/g);
    return (marks?.length ?? 0) % 2 === 1;
  });

/** The keys of all `DecidedLines` that a change could undo. */
export function lineKeysOfChange({ files }: Pick<Change, "files">): string[] {
  const keys = new Set<string>();
  for (const file of files.filter(mayHoldDecidedLines)) {
    const path = file.oldPath ?? file.path;
    const regions = regionsOf(file);
    for (const [sign, side] of [
      ["-", "removed"],
      ["+", "added"],
    ] as const) {
      const words = new Set<string>();
      for (const { atoms } of regions.flatMap((region) => region[side])) {
        keys.add(sign + lineId(atoms));
        for (const atom of atoms) words.add(atom);
      }
      for (const word of words) if (isTelling(word)) keys.add(wordKey(sign, path, word));
    }
    if (opensComment(file)) keys.add(blockCommentKey(path));
  }
  return [...keys];
}
