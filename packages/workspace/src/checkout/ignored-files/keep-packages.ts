import {
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  realpathSync,
  rmSync,
  statSync,
  utimesSync,
} from "node:fs";
import * as fs from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { pathDigest, type Run } from "@whytrail/engine";
import { readIfPresent, removeIfPresent, replaceFile, UserError } from "@whytrail/system";
import * as z from "zod/mini";
import type { WorkspacePaths } from "../locations.ts";
import { differing, entrySchema, type Inventory, isOutOfReach, takeInventory } from "./inventory.ts";
import { isInstalled, listIgnored } from "./list.ts";

const HEARTBEAT_MS = 1000;
/** How long after its last heartbeat a killed run's command may still have been writing. */
const GRACE_MS = 5000;

/** Where npm, pnpm, Yarn, pip, uv, Go and Composer list what they have installed. */
const INSTALL_RECORD =
  /(?:node_modules[\\/]\.(?:package-lock\.json|yarn-state\.yml|yarn-integrity|pnpm[\\/]lock\.yaml)|\.dist-info[\\/]METADATA|vendor[\\/](?:modules\.txt|composer[\\/]installed\.json))$/;
const INSTALLED_MEANWHILE =
  "Packages were installed or removed while a command ran, and are left as they are. If you did that, resume the run. If not, the command did: install your packages afresh first, or a fix may rest on one that no commit holds.";

const beforeSchema = z.object({
  roots: z.array(z.string()),
  entries: z.array(z.tuple([z.string(), entrySchema])),
});

/** Holds the inventory from before a command. Its time says when that command was last known to be running. */
const markPath = ({ packages }: WorkspacePaths): string => join(packages, "before.json");
const sparePath = ({ packages }: WorkspacePaths, path: string): string => join(packages, pathDigest(path));

async function packageFolders({ repo }: Run, root: string): Promise<string[]> {
  const { dependencies } = await listIgnored(root, repo);
  // `node_modules` may be a link, which is kept as well as what it leads to.
  const folders = dependencies
    .filter((path) => isInstalled(root, path) && existsSync(join(root, path)))
    .flatMap((path) => [join(realpathSync(root), path), realpathSync(join(root, path))]);
  return [...new Set(folders)];
}

/**
 * Gives a function that does some work and then undoes what it changed in the installed packages. They are the user's,
 * and no commit would hold the change. The spare copy is made once, and then only brought up to date.
 */
export function packageKeeper(run: Run, places: WorkspacePaths, root: string) {
  let spared: Inventory = new Map();
  return async <T>(work: () => Promise<T>): Promise<T> => {
    const roots = await packageFolders(run, root);
    const before = takeInventory(roots);
    mkdirSync(places.packages, { recursive: true });
    for (const [path, { kind }] of differing(before, spared)) {
      run.signal.throwIfAborted();
      if (kind === "file") await copyWithTimes(path, sparePath(places, path));
    }
    spared = before;
    const mark = markPath(places);
    replaceFile(mark, JSON.stringify({ roots, entries: [...before] }));
    const startedAt = statSync(mark).birthtimeMs || Number.POSITIVE_INFINITY;
    const beat = () => existsSync(mark) && utimesSync(mark, new Date(), new Date());
    const heartbeat = setInterval(beat, HEARTBEAT_MS);
    const settle = async (): Promise<void> => {
      clearInterval(heartbeat);
      // An older folder is the user's, though an edit to .gitignore may only now have put it on the list.
      const made = (await packageFolders(run, root)).filter(
        (path) => lstatSync(path).birthtimeMs >= startedAt,
      );
      const now = takeInventory([...new Set([...roots, ...made])]);
      const isInstall = await showsInstall(places, before, now);
      if (!isInstall) await putBack(run, places, before, now);
      removeIfPresent(mark);
      if (isInstall) throw new UserError(INSTALLED_MEANWHILE);
    };
    return work().finally(settle);
  };
}

/** Undoes what the command of a killed run changed, unless the packages have been changed again since. */
export async function recoverPackages(run: Run, places: WorkspacePaths): Promise<void> {
  const mark = markPath(places);
  const text = readIfPresent(mark)?.toString();
  if (!text) return;
  const { roots, entries } = beforeSchema.parse(JSON.parse(text));
  const [before, now] = [new Map(entries), takeInventory(roots)];
  const endedAt = statSync(mark).mtimeMs + GRACE_MS;
  const lost = differing(before, now).map(([path]) => now.get(path) ?? now.get(dirname(path)));
  const changes = [...lost, ...differing(now, before).map(([, entry]) => entry)];
  // Nothing says when a whole folder of packages was deleted.
  const isByCommand =
    roots.every((root) => now.has(root)) && changes.every((entry) => !entry || entry.changedAt <= endedAt);
  if (isByCommand && !(await showsInstall(places, before, now))) await putBack(run, places, before, now);
  else
    run.say("The installed packages have changed since the run was interrupted, and are left as they are.");
  removeIfPresent(mark);
}

/** An install may be the user's, in another terminal, so it is never undone. One that changed no version is none. */
async function showsInstall(places: WorkspacePaths, before: Inventory, now: Inventory): Promise<boolean> {
  for (const [path] of [...differing(now, before), ...differing(before, now)]) {
    if (INSTALL_RECORD.test(path) && !(await isSameContent(path, sparePath(places, path)))) return true;
  }
  return false;
}

async function putBack(run: Run, places: WorkspacePaths, before: Inventory, now: Inventory): Promise<void> {
  const [found, lost] = [differing(now, before), differing(before, now)];
  // The user may have made one of the changes, so none is thrown away.
  const aside = join(places.rescued, `packages-${Date.now()}`);
  const setAside: string[] = [];
  for (const [path, { kind }] of found) {
    if (kind !== "file" || (await isSameContent(path, sparePath(places, path)))) continue;
    const name = relative(run.cwd, path).replace(/^(?:\.\.[\\/])+|:/g, "");
    mkdirSync(dirname(join(aside, name)), { recursive: true, mode: 0o700 });
    await copyWithTimes(path, join(aside, name));
    setAside.push(name);
  }
  const hasNoSpare = (path: string): boolean =>
    before.get(path)?.kind === "file" && !existsSync(sparePath(places, path));
  for (const [path, { kind, identity }] of found) {
    // A file that was written to is mended in place, since pnpm and uv share it with their stores by a hard link.
    const isInPlace = kind === "file" && before.get(path)?.identity === identity;
    if (!isInPlace && !hasNoSpare(path)) rmSync(path, { recursive: true, force: true });
  }
  for (const [path, { kind, version }] of lost) {
    if (kind === "folder") await fs.mkdir(path, { recursive: true });
    else if (kind === "link") await fs.symlink(version, path);
    else await copyWithTimes(sparePath(places, path), path);
  }
  if (setAside.length > 0)
    run.say(
      `The command changed installed packages, which are now as they were: ${setAside.slice(0, 5).join(", ")}. What it wrote is in ${aside}.`,
    );
  else if (lost.some(([path]) => !now.has(path)))
    run.say("The command deleted files of installed packages, which are now back.");
}

async function isSameContent(one: string, other: string): Promise<boolean> {
  const [first, second] = await Promise.all(
    [one, other].map((path) => fs.readFile(path).catch(() => undefined)),
  );
  return !!first && !!second && first.equals(second);
}

async function copyWithTimes(from: string, to: string): Promise<void> {
  try {
    const { atime, mtime } = await fs.stat(from);
    // A read-only file could not be written over. The copy brings its own mode.
    if (existsSync(to)) await fs.chmod(to, 0o600);
    await fs.copyFile(from, to, constants.COPYFILE_FICLONE);
    await fs.utimes(to, atime, mtime);
  } catch (error) {
    if (!isOutOfReach(error)) throw error;
  }
}
