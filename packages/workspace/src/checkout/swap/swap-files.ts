import * as fs from "node:fs";
import * as paths from "node:path";
import { renameWithRetry } from "@whytrail/system";
import * as z from "zod/mini";

/** A file's permissions, or a link. Its bytes, or the link's target, are in the journal's `<position>.<side>`. */
const sideSchema = z.optional(z.union([z.number(), z.literal("link")]));

export const journalSchema = z.object({
  version: z.literal(1),
  root: z.string(),
  files: z.array(z.object({ path: z.string(), before: sideSchema, after: sideSchema })),
  /** Folders that were made for the files, innermost first. */
  folders: z.array(z.string()),
  /** The root is the run's own worktree, where only its commands change files. */
  is_own: z.optional(z.boolean()),
  guardian: z.optional(z.object({ pid: z.number(), started: z.string() })),
});

export type SwapJournal = z.infer<typeof journalSchema>;
export type SwapSide = "before" | "after";

/**
 * Turns each file that is as the journal's other side into side `to`. Returns the paths that are as neither, which
 * someone else has changed, and leaves those alone. It can be repeated after a kill at any point. A restored file
 * loses its hard links and extended attributes.
 */
export function swapFiles(folder: string, journal: SwapJournal, to: SwapSide): string[] {
  const from = to === "before" ? "after" : "before";
  const root = fs.realpathSync(journal.root);
  const foreign: string[] = [];
  for (const [at, entry] of journal.files.entries()) {
    const file = paths.join(root, entry.path);
    const parent = paths.dirname(file);
    const temporary = paths.join(parent, `.whytrail-${at}.tmp`);
    const saved = (side: SwapSide): Buffer => fs.readFileSync(paths.join(folder, `${at}.${side}`));
    const holds = (side: SwapSide): boolean => {
      const stats = fs.lstatSync(file, { throwIfNoEntry: false });
      if (!stats || entry[side] === undefined) return !stats && entry[side] === undefined;
      if (entry[side] !== "link") return stats.isFile() && fs.readFileSync(file).equals(saved(side));
      return stats.isSymbolicLink() && fs.readlinkSync(file, "buffer").equals(saved(side));
    };
    let way = root;
    const isReachable = entry.path
      .split("/")
      .slice(0, -1)
      .every((name) => {
        way = paths.join(way, name);
        return fs.lstatSync(way, { throwIfNoEntry: false })?.isDirectory() ?? true;
      });
    if (isReachable) fs.rmSync(temporary, { force: true });
    if (!isReachable || !(journal.is_own || holds(from))) {
      if (!isReachable || !holds(to)) foreign.push(entry.path);
      continue;
    }
    const mode = entry[to];
    const old = fs.lstatSync(file, { throwIfNoEntry: false });
    if (mode === undefined) {
      if (old) fs.unlinkSync(file);
      continue;
    }
    fs.mkdirSync(parent, { recursive: true });
    if (mode === "link") fs.symlinkSync(saved(to), temporary);
    else {
      fs.writeFileSync(temporary, saved(to), { flag: "wx", mode: 0o600 });
      if (old && process.getuid?.() === 0) fs.chownSync(temporary, old.uid, old.gid);
      fs.chmodSync(temporary, mode);
      // A later time, or build output from the other version would look up to date. Python compares whole seconds.
      const time = Math.max(Date.now() / 1000, Math.floor((old?.mtimeMs ?? 0) / 1000) + 1);
      fs.utimesSync(temporary, time, time);
    }
    renameWithRetry(temporary, file);
  }
  for (const made of to === "before" ? journal.folders : []) {
    try {
      const path = paths.join(root, made);
      if (fs.realpathSync(path) === path) fs.rmdirSync(path);
    } catch {
      // It is gone, or holds something that is not ours.
    }
  }
  return foreign;
}
