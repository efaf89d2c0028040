import { listTree, type ObjectReader } from "@whytrail/git";
import { decodeLossy } from "@whytrail/system";
import type { AnalysedFile } from "./extractor.ts";
import { changedText } from "./lines.ts";

const MAX_FILES = 20;
const MAX_CANDIDATES = 4;
const MAX_BYTES = 512 * 1024;

/**
 * The texts in `parent` that these new files were copied from. Git's own search for copies reads the whole tree, which
 * a commit cannot wait for, so only the likely places are tried.
 */
export async function readCopiedTexts(
  objects: ObjectReader,
  parent: string,
  files: AnalysedFile[],
): Promise<string[]> {
  const texts = new Set<string>();
  for (const file of files.slice(0, MAX_FILES)) {
    const lines = distinctLines(changedText(file, "added"));
    const names = await likelyOriginals(objects, parent, file);
    for (const blob of await Promise.all(names.map((name) => objects.read(name)))) {
      if (blob?.type !== "blob" || blob.content.length > MAX_BYTES) continue;
      const text = decodeLossy(blob.content);
      const shared = [...distinctLines(text)].filter((line) => lines.has(line));
      if (shared.length * 2 >= lines.size) texts.add(text);
    }
  }
  return [...texts];
}

const distinctLines = (text: string): Set<string> =>
  new Set(text.split("\n").flatMap((line) => line.trim() || []));

/** The file's neighbours or, if its folder is new, its namesakes in the folders beside that. The most alike come first. */
async function likelyOriginals(objects: ObjectReader, parent: string, file: AnalysedFile): Promise<string[]> {
  const parts = file.path.split("/");
  for (let depth = parts.length - 1; depth >= 0; depth--) {
    const tree = await objects.read(`${parent}:${parts.slice(0, depth).join("/")}`);
    if (tree?.type !== "tree") continue;
    const below = parts.slice(depth + 1).join("/");
    const own = `${parts[depth]}${below && "/"}`;
    const ending = below ? "/" : own.includes(".") ? own.slice(own.lastIndexOf(".")) : "";
    const entries = listTree(tree);
    const same = entries.find(({ oid }) => oid === file.newOid);
    if (same) return [same.oid];
    return entries
      .filter(({ name }) => name.endsWith(ending))
      .map(({ name, oid }) => ({ oid, likeness: sharedEnds(name, own) }))
      .sort((a, b) => b.likeness - a.likeness)
      .slice(0, MAX_CANDIDATES)
      .map(({ oid }) => (below ? `${oid}:${below}` : oid));
  }
  return [];
}

/** How many characters two names share at their starts and their ends. */
function sharedEnds(a: string, b: string): number {
  let [start, end] = [0, 0];
  while (start < a.length && a[start] === b[start]) start++;
  while (end < a.length && a.at(-1 - end) === b.at(-1 - end)) end++;
  return start + end;
}
