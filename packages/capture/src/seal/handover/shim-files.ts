// The files by which the shims finish a plain commit without starting Node again. hooks/shims/slot.sh lists them.
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { TreeChange } from "@whytrail/git";
import type { WriteContext } from "@whytrail/history";
import { pathSteps, readIfPresent } from "@whytrail/system";
import { indexRows } from "../checkout/git-index.ts";
import { hookLines } from "../hooks/report.ts";
import { commitFolderPath, type StagedEntry } from "./commit-folder.ts";
import { hasStateUpdates } from "./state-updates.ts";

/** A longer message is left to Node, since sh reads a file one byte at a time. */
const MAX_MESSAGE_BYTES = 16 * 1024;

export interface ExpectedCommit {
  tree: string;
  parents: readonly string[];
  /** The message file as git will write it and with our trailers, and the message as git will commit it. */
  message: { draft: string; trailed: string; final: string } | undefined;
  /** The text after the id in the "sealed as" line. Undefined when the commit gets no entry. */
  held: string | undefined;
  /** Whether nothing but `staged.files` has to change in the checkout. */
  isAlone: boolean;
}

/** `toStage` also takes out what an abandoned commit left in the index. */
export async function writeShimFiles(
  context: WriteContext,
  staged: StagedEntry,
  toStage: readonly TreeChange[],
  { tree, parents, message, held, isAlone }: ExpectedCommit,
): Promise<void> {
  const { repo, store, leavesOut } = context;
  const write = (name: string, text: string, encoding: BufferEncoding = "utf8"): void =>
    writeFileSync(commitFolderPath(repo, name), text, encoding);
  const { files, chores, warnings, conflicts, own } = staged;
  const contents = isAlone ? await plainContents(context, files) : undefined;
  if (contents?.size) {
    mkdirSync(commitFolderPath(repo, "files"));
    for (const [path, content] of contents)
      writeFileSync(commitFolderPath(repo, "files", posix.basename(path)), content);
    write("paths", [...contents.keys()].map((path) => `${path}\n`).join(""));
  } else if (files.length > 0) {
    store.save();
    write(
      "unstage",
      indexRows(files.map(({ path, before, after }) => ({ path, before: after, after: before }))),
    );
    const hidden = files.filter((file) => file.before && leavesOut(file));
    if (hidden.length > 0) write("hidden", hidden.map(({ path }) => `${path}\0`).join(""));
  }
  if (own) write("entry", "");
  if (message && message.trailed.length <= MAX_MESSAGE_BYTES) {
    write("draft", message.draft, "latin1");
    write("message", message.trailed, "latin1");
    if (contents) write("expected", `${tree} ${parents.join(" ")}\n${message.final}`, "latin1");
    if (contents && hasStateUpdates(chores)) write("chores", "");
    else if (contents)
      write("report", `${held ?? "-"}\n${hookLines([...warnings, ...(conflicts?.lines ?? [])])}`);
  }
  // Last, since the shim takes it as the sign that all is there.
  write("stage", indexRows(toStage));
}

/** The new content of each file, if moving these into one folder is all that the work tree needs. */
async function plainContents(
  { repo, store, isSparse, rollUnread }: WriteContext,
  files: readonly TreeChange[],
): Promise<Map<string, Buffer> | undefined> {
  const folder = posix.dirname(files[0]?.path ?? "");
  const isThere = statSync(join(repo.root, folder), { throwIfNoEntry: false })?.isDirectory();
  if (isSparse || rollUnread || !isThere || files.length > 20 || hasLink(repo.root, folder)) return undefined;
  const contents = new Map<string, Buffer>();
  for (const { path, before, after } of files) {
    if (!after || posix.dirname(path) !== folder || !/^[\w./-]+$/.test(path)) return undefined;
    const work = readIfPresent(join(repo.root, path));
    if ((work && store.offer(work)) !== before?.oid) return undefined;
    contents.set(path, await store.read(after.oid));
  }
  return contents;
}

function hasLink(root: string, folder: string): boolean {
  return [...pathSteps(root, folder)].some(({ stats }) => stats.isSymbolicLink());
}
