import { readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { FilesInTheWay } from "./errors.ts";
import { isBarred, isInnerLink, isInnerPath, statsOf } from "./paths.ts";
import type { Store, TreeChange } from "./store.ts";

export interface Content {
  mode: number | "link";
  bytes: Buffer;
}

export interface Swap {
  path: string;
  before: Content | undefined;
  after: Content | undefined;
}

const LINK = "120000";
const EXECUTABLE = "100755";

/** What must be written for these changes. With `isUsers`, it refuses a file that is as neither of its sides. */
export async function planSwaps(
  store: Store,
  root: string,
  changes: readonly TreeChange[],
  isUsers: boolean,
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
    const before = contentAt(join(root, path));
    const bytes = status === "deleted" ? undefined : await store.blob(change.after.oid);
    const after = bytes && { bytes, mode: modeAfter(change, before) };
    if (after?.mode === "link" && !isInnerLink(path, after.bytes.toString())) {
      throw new FilesInTheWay([path], "a link that leads out of the checkout. Nothing was written.");
    }
    if (isSame(before?.bytes, bytes) && before?.mode === after?.mode) continue;
    const known = isUsers && status !== "added" ? await store.blob(change.before.oid) : undefined;
    if (isUsers && !isSame(before?.bytes, known)) edited.push(path);
    swaps.push({ path, before, after });
  }
  if (edited.length === 0) return swaps;
  throw new FilesInTheWay(
    edited,
    "not as the run knows it: changed since the run began, or ignored. Nothing was written. Start a new run to work on it as it is now.",
  );
}

export function contentAt(file: string): Content | undefined {
  const stats = statsOf(file);
  if (stats?.isSymbolicLink()) return { mode: "link", bytes: readlinkSync(file, "buffer") };
  return stats?.isFile() ? { mode: Number(stats.mode) & 0o7777, bytes: readFileSync(file) } : undefined;
}

export const isSame = (one: Buffer | undefined, other: Buffer | undefined): boolean =>
  one && other ? one.equals(other) : one === other;

function isWritable(root: string, path: string): boolean {
  if (!isInnerPath(path) || isBarred(root, path)) return false;
  const stats = statsOf(join(root, path));
  return !stats || stats.isFile() || stats.isSymbolicLink();
}

/** Git knows only the executable bit, so the rest stays as the user has it. */
function modeAfter({ before, after }: TreeChange, now: Content | undefined): Content["mode"] {
  if (after.mode === LINK) return "link";
  const own = typeof now?.mode === "number" ? now.mode : undefined;
  if (own !== undefined && before.mode === after.mode) return own;
  const mode = own ?? 0o666 & ~process.umask();
  return after.mode === EXECUTABLE ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;
}
