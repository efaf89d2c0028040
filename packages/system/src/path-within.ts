import { isAbsolute, relative, sep } from "node:path";

/** A path from `folder`, as git spells it: empty for the folder itself, undefined outside it. Links are not followed. */
export function pathWithin(folder: string, path: string): string | undefined {
  const way = relative(folder, path);
  const parts = way.split(sep);
  return parts[0] === ".." || isAbsolute(way) ? undefined : parts.join("/");
}

export function isInside(folder: string, path: string): boolean {
  return pathWithin(folder, path) !== undefined;
}
