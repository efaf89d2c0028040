import { GitError } from "../errors.ts";
import { git } from "../run.ts";
import { DIFF_ENV, type DiffCommand, MAX_BLOB_BYTES, streamDiffTree, treesToCompare } from "./command.ts";
import { type PatchBudget, PatchParser } from "./patch.ts";
import { RawParser } from "./raw.ts";
import type { Diff, DiffOptions, FileChange } from "./types.ts";

export const DEFAULT_PATCH_BYTES = 2 * 1024 * 1024;

/** diff-tree takes paths only as arguments, and Windows allows a command line of 32,767 characters. */
const MAX_PATHSPEC_CHARS = 28_000;

/** How often git is run again for files that it did not reach. Each rerun gets past at least one oversized file. */
const MAX_RERUNS = 3;

type Wanted = (file: FileChange) => boolean;

interface DiffRun {
  files: FileChange[];
  wanted: FileChange[];
  /** Wanted files whose patch was not reached. */
  unread: FileChange[];
  /** Git gave up: a file was too large to load, or a partial clone lacks it. */
  gaveUp: boolean;
}

/** What changed between two commits or trees. One git process, unless a huge file stands in the way. */
export async function readDiff(cwd: string, options: DiffOptions): Promise<Diff> {
  const left = options.maxPatchBytes ?? DEFAULT_PATCH_BYTES;
  const budget = { left, perFile: options.maxFileBytes ?? left };
  const isWanted: Wanted = (file) => file.partial === true && !options.skip?.(file);
  const command: DiffCommand = {
    cwd,
    trees: await treesToCompare(cwd, options.parent, options.commit),
    pathspecs: pathspecsWithout(options.exclude),
    context: options.context ?? 3,
  };
  const first = (await runDiff(command, isWanted, budget)) ?? (await listOnly(command, isWanted));
  let unread = first.gaveUp && budget.left > 0 ? await filterLoadable(cwd, first.unread) : first.unread;
  for (let rerun = 0; rerun < MAX_RERUNS && unread.length > 0 && budget.left > 0; rerun++) {
    unread = await readAgain(command, unread, budget);
  }
  return { files: first.files, truncated: first.wanted.some((file) => file.partial) };
}

export function pathspecsWithout(exclude: readonly string[] = []): string[] {
  // Exclusions alone would be taken from the current folder.
  return [":(top)", ...exclude.map((path) => `:(top,literal,exclude)${path}`)];
}

/** Undefined when git failed before the end of the file list. */
async function runDiff(
  command: DiffCommand,
  isWanted: Wanted,
  budget: PatchBudget,
): Promise<DiffRun | undefined> {
  const raw = new RawParser();
  let wanted: FileChange[] = [];
  let patch: PatchParser | undefined;
  let gaveUp = false;
  try {
    for await (const chunk of streamDiffTree(command)) {
      const text = patch ? chunk : raw.push(chunk);
      if (!text) continue;
      if (!patch) {
        wanted = raw.files.filter(isWanted);
        patch = new PatchParser(raw.files, wanted, budget);
      }
      if (!patch.done) patch.push(text);
      if (patch.done) break;
    }
    patch?.endFile();
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    if (!patch) return undefined;
    patch.abort();
    gaveUp = true;
  }
  return { files: raw.files, wanted, unread: [...(patch?.waiting ?? [])], gaveUp };
}

/** Lists the files without opening a blob, not even to find renames. If git fails here too, the error is thrown. */
async function listOnly(command: DiffCommand, isWanted: Wanted): Promise<DiffRun> {
  const raw = new RawParser();
  for await (const chunk of streamDiffTree({ ...command, context: undefined })) raw.push(chunk);
  const wanted = raw.files.filter(isWanted);
  return { files: raw.files, wanted, unread: wanted, gaveUp: true };
}

/** The files that git can load. Those that are too large are marked as git marks them: binary. */
async function filterLoadable(cwd: string, files: FileChange[]): Promise<FileChange[]> {
  const oids = files.flatMap((file) => (file.kind === "submodule" ? [] : [file.oldOid, file.newOid]));
  const listing = await git(cwd, ["cat-file", "--batch-check=%(objectname) %(objectsize)"], {
    input: `${oids.filter(Boolean).join("\n")}\n`,
    env: DIFF_ENV,
    // Some versions stop at the first blob that a partial clone lacks.
    okCodes: [128],
  });
  const sizes = new Map(listing.split("\n").map((line) => line.split(" ") as [string, string]));
  return files.filter((file) => {
    if (file.kind === "submodule") return true;
    const size = Math.max(...[file.oldOid, file.newOid].map((oid) => (oid ? Number(sizes.get(oid)) : 0)));
    if (size > MAX_BLOB_BYTES) Object.assign(file, { binary: true, partial: false });
    return size <= MAX_BLOB_BYTES;
  });
}

/** Asks git for these files alone, and returns those that are worth asking for once more. */
async function readAgain(
  command: DiffCommand,
  files: FileChange[],
  budget: PatchBudget,
): Promise<FileChange[]> {
  const pathspecs: string[] = [];
  let length = 0;
  let asked = 0;
  for (const { path, oldPath } of files) {
    const specs = (oldPath ? [oldPath, path] : [path]).map((name) => `:(top,literal)${name}`);
    length += specs.join("   ").length + 3;
    if (length > MAX_PATHSPEC_CHARS) break;
    pathspecs.push(...specs);
    asked++;
  }
  if (asked === 0) return [];
  // Among fewer files git may pair renames differently, so the blobs must agree as well as the path.
  const identity = (file: FileChange): string => `${file.oldOid} ${file.newOid} ${file.path}`;
  const listed = new Map(files.slice(0, asked).map((file) => [identity(file), file]));
  const again = await runDiff({ ...command, pathspecs }, (file) => listed.has(identity(file)), budget);
  if (!again) return [];
  for (const read of again.wanted) {
    const { hunks, binary, partial } = read;
    Object.assign(listed.get(identity(read)) as FileChange, { hunks, binary, partial });
  }
  // If git gave up before any patch, the first file is the cause: drop it.
  const stuck = again.gaveUp && again.unread.length === again.wanted.length;
  const unread = again.unread.slice(stuck ? 1 : 0).map((read) => listed.get(identity(read)) as FileChange);
  return [...unread, ...files.slice(asked)];
}
