import { join } from "node:path";
import { FilesInTheWay } from "../errors.ts";
import { type FileContent, readFileContent, sameBytes } from "../file-content.ts";
import { isInnerLink, isInnerPath, isPathBlocked, lstatIfPresent } from "../paths.ts";
import type { BlobChange, TreeStore } from "../trees/store.ts";

export interface Swap {
  path: string;
  before: FileContent | undefined;
  after: FileContent | undefined;
}

const LINK = "120000";
const EXECUTABLE = "100755";

/**
 * What must be written for these changes. With `isUsersCheckout`, it refuses a file that is neither as before nor as
 * after its change, since the user has edited it. A change cannot turn a file into a folder, or the reverse.
 */
export async function planSwaps(
  store: TreeStore,
  root: string,
  changes: readonly BlobChange[],
  isUsersCheckout: boolean,
): Promise<Swap[]> {
  const barred = changes.map(({ path }) => path).filter((path) => !isWritable(root, path));
  if (barred.length > 0) {
    throw new FilesInTheWay(
      barred,
      "a folder, a link or another repository is in the way. Nothing was written.",
    );
  }
  const swaps: Swap[] = [];
  const edited: string[] = [];
  for (const change of changes) {
    const { path, status } = change;
    const before = readFileContent(join(root, path));
    const bytes = status === "deleted" ? undefined : await store.blob(change.after.oid);
    const after = bytes && { bytes, mode: modeAfter(change, before) };
    if (after?.mode === "link" && !isInnerLink(path, after.bytes.toString())) {
      throw new FilesInTheWay([path], "a link that leads out of the checkout. Nothing was written.");
    }
    if (sameBytes(before?.bytes, bytes) && before?.mode === after?.mode) continue;
    const known = isUsersCheckout && status !== "added" ? await store.blob(change.before.oid) : undefined;
    if (isUsersCheckout && !sameBytes(before?.bytes, known)) edited.push(path);
    swaps.push({ path, before, after });
  }
  if (edited.length === 0) return swaps;
  throw new FilesInTheWay(
    edited,
    "not as the run knows it: changed since the run began, or ignored. Nothing was written. Start a new run to work on it as it is now.",
  );
}

function isWritable(root: string, path: string): boolean {
  if (!isInnerPath(path) || isPathBlocked(root, path)) return false;
  const stats = lstatIfPresent(join(root, path));
  return !stats || stats.isFile() || stats.isSymbolicLink();
}

/** Git knows only the executable bit, so the rest stays as the user has it. */
function modeAfter({ before, after }: BlobChange, now: FileContent | undefined): FileContent["mode"] {
  if (after.mode === LINK) return "link";
  const own = typeof now?.mode === "number" ? now.mode : undefined;
  if (own !== undefined && before.mode === after.mode) return own;
  const mode = own ?? 0o666 & ~process.umask();
  return after.mode === EXECUTABLE ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;
}
