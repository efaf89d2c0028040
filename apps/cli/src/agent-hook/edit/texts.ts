import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { type FileEdit, withLineFeeds } from "@whytrail/coding-agents";
import { gitRecords, type Repo, readHeadOid } from "@whytrail/git";
import { CONTEXT_DIR } from "@whytrail/history";
import { findTreeItem, readBlob } from "@whytrail/search";
import { decodeLossy, pathWithin, readIfPresent } from "@whytrail/system";
import { withRealFolders } from "../../entries/repo-path.ts";
import { initialisedRepo } from "../repositories.ts";

const MAX_BYTES = 2 * 1024 * 1024;

/** A file on both sides of an edit. Undefined is the side on which it does not exist. */
export interface EditedFile {
  path: string;
  before: string | undefined;
  after: string | undefined;
}

/** Null is no file, and undefined one that cannot be read as text. */
type Text = string | null | undefined;

/**
 * What the edits do in the repository of the first file that is in one: an agent may be working in another worktree
 * than the one that it started in. With `isDone`, the disk has their result already.
 */
export async function readEditedFiles(
  edits: readonly FileEdit[],
  isDone: boolean,
): Promise<{ repo: Repo; files: EditedFile[] } | undefined> {
  let repo: Repo | undefined;
  const files = new Map<string, EditedFile>();
  for (const edit of edits) {
    const file = withRealFolders(edit.path);
    repo ??= await initialisedRepo(existingFolder(dirname(file)));
    const path = repo && pathWithin(withRealFolders(repo.root), file);
    if (!repo || !path || [CONTEXT_DIR, ".git"].includes(path.split("/")[0] ?? "")) continue;
    const disk = textOnDisk(file);
    if (disk === undefined) continue;
    const [before, after] = isDone ? [await earlierText(repo, path, edit), disk] : [disk, edit.apply(disk)];
    if (before === undefined || after === undefined || before === after || (after?.length ?? 0) > MAX_BYTES)
      continue;
    files.set(path, { path, before: before ?? undefined, after: after ?? undefined });
  }
  if (!repo || files.size === 0) return undefined;
  for (const path of await ignoredAmong(repo, [...files.keys()])) files.delete(path);
  return { repo, files: [...files.values()] };
}

/** A file that the edit leaves alone, such as a manifest. A link that leads outside is not followed. */
export function readOtherFile({ root }: Repo, path: string): string | undefined {
  const file = withRealFolders(join(root, path));
  return (pathWithin(withRealFolders(root), file) && textOnDisk(file)) ?? undefined;
}

const existingFolder = (folder: string): string =>
  existsSync(folder) || dirname(folder) === folder ? folder : existingFolder(dirname(folder));

const asText = (bytes: Buffer | undefined): Text =>
  bytes && !bytes.includes(0) ? withLineFeeds(decodeLossy(bytes)) : undefined;

function textOnDisk(file: string): Text {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return null;
  return stats.isFile() && stats.size <= MAX_BYTES ? asText(readIfPresent(file)) : undefined;
}

/** Where the agent does not say what the file held, the last commit's text stands for it. */
async function earlierText(repo: Repo, path: string, { original }: FileEdit): Promise<Text> {
  if (original !== undefined) return original && withLineFeeds(original);
  const head = await readHeadOid(repo);
  const item = head && (await findTreeItem(repo, head, path));
  return item ? asText(await readBlob(repo, item)) : null;
}

/** A scratch file or a build's output will never be committed. */
function ignoredAmong({ root }: Repo, paths: readonly string[]): Promise<string[]> {
  const args = ["-c", "core.fsmonitor=false", "check-ignore", "-z", "--stdin"];
  return gitRecords(root, args, { input: paths.map((path) => `${path}\0`).join(""), okCodes: [1, 128] });
}
