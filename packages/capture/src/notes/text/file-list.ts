import { posix } from "node:path";
import { BULLET } from "@whytrail/extract";

const ITEM = /"((?:[^"\\\n]|\\.){1,4096})"|`([^`\n]{1,4096})`|([^\s,，、;；][^\n,，、;；`]*)/g;
const PATH_LIKE = /^(?!e\.g|i\.e)[^()]*[./\\][\w*]|\/$/;

/** The paths in a `Files:` value. `saysMore` when it also holds words, as in "a.ts (new)" or "all of the parser". */
export function parseFileList(value: string, root: string): { paths: string[]; saysMore: boolean } {
  if (/^(?:none|n\/a|-|无)$/i.test(value)) return { paths: [], saysMore: false };
  const lines = value.split("\n").map((line) => line.replace(BULLET, ""));
  const paths: string[] = [];
  let saysMore = false;
  for (const [whole, quoted, code, bare = ""] of lines.join("\n").matchAll(ITEM)) {
    const words = bare.trim().split(/\s+/);
    const named: string[] = code ? [code] : pathsAmong(words, saysMore);
    if (quoted) paths.push(unquote(whole));
    else for (const path of named) paths.push(path.replaceAll("\\", "/"));
    saysMore ||= bare !== "" && named.join(" ") !== words.join(" ");
  }
  const prefix = `${root.replaceAll("\\", "/")}/`;
  const fromRoot = (path: string): string => (path.startsWith(prefix) ? path.slice(prefix.length) : path);
  return { paths: paths.map((path) => posix.normalize(fromRoot(path)).replace(/(?<=.)\/$/, "")), saysMore };
}

function pathsAmong(words: readonly string[], inRemark: boolean): string[] {
  if (words.length === 1 && !inRemark && /^[^(:-]/.test(words[0] ?? "")) return [...words];
  const paths = words.filter((word) => word.length <= 4096 && PATH_LIKE.test(word));
  const hasSpaceInName =
    words.length <= 3 && paths.length === 1 && paths[0] === words.at(-1) && words[0] !== "and";
  return hasSpaceInName ? [words.join(" ")] : paths.map((path) => path.replace(/[:：.]$/, ""));
}

function unquote(quoted: string): string {
  try {
    return String(JSON.parse(quoted));
  } catch {
    return quoted.slice(1, -1).replaceAll("\\", "/");
  }
}
