import { AtomRun } from "./atoms.ts";
import { codeLines } from "./code.ts";
import type { DecidedLines } from "./types.ts";

/**
 * Whether none of the lines that a decision brought is left in its file, however wrapped. A decision that only removed
 * lines is never gone. `readFile` gives undefined for a file that does not exist; following a rename is up to it.
 */
export async function isGone(
  { edits }: DecidedLines,
  readFile: (path: string) => Promise<string | undefined> | string | undefined,
): Promise<boolean> {
  const bringing = edits.filter(({ brought }) => brought.length > 0);
  for (const path of new Set(bringing.map((edit) => edit.path))) {
    const code = new AtomRun(codeLines(path, (await readFile(path)) ?? ""));
    if (bringing.some((edit) => edit.path === path && edit.brought.some((id) => code.find(id).length > 0)))
      return false;
  }
  return bringing.length > 0;
}
