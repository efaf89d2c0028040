import { lstatSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { replaceFile, UserError } from "@whytrail/system";

export interface ArtifactCopy {
  path: string;
  note?: string | undefined;
}

/** Refuses, before any model is paid, a folder that could never be made. */
export function checkOutputDir(folder: string): void {
  let nearest = folder;
  const kindOf = (path: string) => {
    try {
      return statSync(path);
    } catch {
      return undefined;
    }
  };
  while (!kindOf(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  if (!kindOf(nearest)?.isDirectory())
    throw new UserError(`${nearest} is not a folder. Give another --output-dir.`);
}

/** Replaces no file but an unchanged copy of `earlier`. Beside any other, it takes the next free name. */
export function copyArtifact(folder: string, name: string, text: string, earlier?: string): ArtifactCopy {
  mkdirSync(folder, { recursive: true });
  const { name: stem, ext } = parse(name);
  for (let number = 1; ; number++) {
    const path = join(folder, number === 1 ? name : `${stem}-${number}${ext}`);
    const there = lstatSync(path, { throwIfNoEntry: false });
    const content = there?.isFile() ? readFileSync(path, "utf8") : undefined;
    if (!there) writeFileSync(path, text, { flag: "wx" });
    else if (content === undefined || (content !== text && content !== earlier)) continue;
    else if (content !== text) replaceFile(path, text);
    const note = `${join(folder, name)} holds something else and was left alone. The copy is ${path}.`;
    return number === 1 ? { path } : { path, note };
  }
}
