import { type Stats, statSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { readIfPresent } from "@whytrail/system";

/**
 * A text that changes whenever the file does. A file written just now could change again within one tick of the
 * file system's clock, so its stamp is made never to match.
 */
export function stampStats({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  const tick = ctimeMs % 1000 === 0 ? 2000 : 20;
  const age = Date.now() - ctimeMs;
  return `${size} ${mtimeMs} ${ctimeMs} ${ino}${Math.abs(age) < tick ? ` ${Math.random()}` : ""}`;
}

export function statIfPresent(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    // A link that loops, or a file where a folder should be.
    return undefined;
  }
}

export function stampFile(path: string): string {
  const stats = statIfPresent(path);
  return stats ? stampStats(stats) : "";
}

/** Changes whenever the commits that HEAD reaches may have, and starts no git process. */
export function stampHead({ gitDir, commonDir }: Repo): string {
  const seen: string[] = [];
  let content = String(readIfPresent(join(gitDir, "HEAD")));
  while (seen.push(content) < 5) {
    const ref = /^ref: (refs\/.+)/.exec(content)?.[1];
    if (!ref) break;
    const loose = join(commonDir, ref);
    content = statIfPresent(loose)?.isFile()
      ? String(readIfPresent(loose))
      : stampFile(join(commonDir, "packed-refs"));
  }
  const tables = [gitDir, commonDir].map((folder) => readIfPresent(join(folder, "reftable", "tables.list")));
  return [...seen, ...tables, stampFile(join(commonDir, "shallow"))].join("|");
}
