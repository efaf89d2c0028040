import { randomUUID } from "node:crypto";
import { GitError } from "../errors.ts";
import { streamDiffTree } from "./command.ts";
import { type PatchBudget, PatchParser } from "./patch.ts";
import { RawParser } from "./raw.ts";
import { DEFAULT_PATCH_BYTES, pathspecsWithout, readDiff } from "./read.ts";
import { readAhead } from "./read-ahead.ts";
import type { Diff, DiffOptions, FileChange } from "./types.ts";

const READ_AHEAD_BYTES = 8 * 1024 * 1024;

export interface CommitPair {
  oid: string;
  /** Undefined for a first commit. */
  parent: string | undefined;
}

/** Called for each reading of a commit, since `skip` may keep a count. `context` and `exclude` must not vary. */
export type DiffSettings = () => Omit<DiffOptions, "parent" | "commit">;

/**
 * What `readDiff` gives for each commit, in order, from one git process unless a huge file stands in the way. `root` is
 * the top of the work tree.
 */
export async function* readDiffs<T extends CommitPair>(
  root: string,
  commits: readonly T[],
  settings: DiffSettings,
): AsyncGenerator<[T, Diff]> {
  const readAlone = ({ oid, parent }: T): Promise<Diff> =>
    readDiff(root, { ...settings(), parent, commit: oid });
  // Any pathspec makes git match every name in every tree, so it is given none until an exclusion applies.
  let excluded: readonly string[] = [];
  const { exclude = [] } = settings();
  const isExcluded = (path = ""): boolean =>
    exclude.some((start) => path.startsWith(start.replace(/\/$/, "")));
  stream: for (let at = 0; at < commits.length; ) {
    try {
      for await (const { diff, isWhole } of streamDiffs(root, commits.slice(at), settings, excluded)) {
        if (
          excluded !== exclude &&
          diff.files.some((file) => isExcluded(file.path) || isExcluded(file.oldPath))
        ) {
          excluded = exclude;
          continue stream;
        }
        const commit = commits[at] as T;
        const whole = isWhole ? diff : await readAlone(commit);
        at++;
        yield [commit, whole];
      }
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
    }
    const failed = commits[at++];
    if (failed) yield [failed, await readAlone(failed)];
  }
}

interface StreamedDiff {
  diff: Diff;
  /** False for a commit that must be read alone. */
  isWhole: boolean;
}

async function* streamDiffs(
  root: string,
  commits: readonly CommitPair[],
  settings: DiffSettings,
  exclude: readonly string[],
): AsyncGenerator<StreamedDiff> {
  // Git echoes any input line that is not a commit, so a random line marks the end of each commit's diff.
  const end = Buffer.from(`/${randomUUID()}\n`);
  const input = commits.map(({ oid, parent }) => `${parent ? `${oid} ${parent}` : oid}\n${end}`).join("");
  const { context = 3 } = settings();
  const pathspecs = exclude.length > 0 ? pathspecsWithout(exclude) : [];
  const chunks = streamDiffTree({ cwd: root, trees: { input }, pathspecs, context });
  let parser = new CommitDiffParser(settings());
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of readAhead(chunks, READ_AHEAD_BYTES)) {
    held = Buffer.concat([held, chunk]);
    for (let at = held.indexOf(end); at >= 0; at = held.indexOf(end)) {
      parser.push(held.subarray(0, at));
      held = held.subarray(at + end.length);
      yield parser.end();
      parser = new CommitDiffParser(settings());
    }
    const safeLength = Math.max(held.length - end.length, 0);
    parser.push(held.subarray(0, safeLength));
    held = held.subarray(safeLength);
  }
}

class CommitDiffParser {
  readonly #raw = new RawParser();
  readonly #budget: PatchBudget;
  readonly #skip: DiffOptions["skip"];
  #wanted: FileChange[] = [];
  #patch: PatchParser | undefined;

  constructor({ maxPatchBytes = DEFAULT_PATCH_BYTES, maxFileBytes, skip }: ReturnType<DiffSettings>) {
    this.#budget = { left: maxPatchBytes, perFile: maxFileBytes ?? maxPatchBytes };
    this.#skip = skip;
  }

  push(chunk: Buffer): void {
    const text = this.#patch ? chunk : this.#raw.push(chunk);
    if (!text) return;
    if (!this.#patch) {
      this.#wanted = this.#raw.files.filter((file) => file.partial === true && !this.#skip?.(file));
      this.#patch = new PatchParser(this.#raw.files, this.#wanted, this.#budget);
    }
    if (!this.#patch.done) this.#patch.push(text);
  }

  end(): StreamedDiff {
    this.#patch?.endFile();
    return {
      diff: { files: this.#raw.files, truncated: this.#wanted.some((file) => file.partial) },
      isWhole: !(this.#patch && this.#patch.waiting.size > 0 && this.#budget.left > 0),
    };
  }
}
