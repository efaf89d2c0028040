import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { cloneAt } from "../clone.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    misses: { type: "boolean" },
    import: { type: "boolean" },
    /** Leaves out search by meaning, which must first embed each history. */
    words: { type: "boolean" },
    model: { type: "string" },
    /** A folder in which the working clones stay, with their indexes and vectors, for the next run. */
    keep: { type: "string" },
  },
});

export const options = values;

interface Labelled {
  name: string;
  repository: string;
  commit: string;
}

/** Measures each set that the command line names, or all, in a clone of its own at the labelled commit. */
export async function inEachClone<T extends Labelled>(
  sets: T[],
  measure: (set: T, dir: string) => Promise<void>,
): Promise<void> {
  const [folder = process.env.WHYTRAIL_BENCH_REPOS, ...only] = positionals;
  for (const set of sets.filter(({ name }) => only.length === 0 || only.includes(name))) {
    const source = folder && resolve(folder, set.name);
    if (!source || !existsSync(source)) {
      console.log(
        `${set.repository}: skipped. Clone it into a folder, and name that in WHYTRAIL_BENCH_REPOS.`,
      );
      continue;
    }
    const dir = options.keep
      ? resolve(options.keep, set.name)
      : mkdtempSync(join(tmpdir(), "whytrail-bench-"));
    try {
      if (!existsSync(join(dir, ".git"))) cloneAt(source, set.commit, dir);
      const head = execFileSync("git", ["-C", dir, "rev-parse", "HEAD"], { encoding: "utf8" }).trim();
      if (head !== set.commit) throw new Error(`${dir} is not at the labelled commit, ${set.commit}.`);
      await measure(set, dir);
    } finally {
      if (!options.keep) rmSync(dir, { recursive: true, force: true });
    }
  }
}
