import { lstatSync, readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "@whytrail/system";
import * as z from "zod/mini";

/** Tools write these as they run, and so may a server that the user has open. */
const CACHES = /^(?:\.cache|\.tmp|\.vite(?:st)?(?:-\w+)?|__pycache__)$/;
/** A file that went meanwhile, or that is not the user's to read. */
export const isOutOfReach = (error: unknown): boolean =>
  ["ENOENT", "ENOTDIR", "EACCES", "EPERM"].includes(errorCode(error) ?? "");

export const entrySchema = z.object({
  kind: z.enum(["file", "folder", "link"]),
  /** Differs once the content does. For a link, its target. */
  version: z.string(),
  /** The same while a file is only written to, and not replaced. */
  identity: z.string(),
  changedAt: z.number(),
});
export type Entry = z.infer<typeof entrySchema>;

/** By absolute path. A folder comes before what it holds. */
export type Inventory = Map<string, Entry>;

/** All that is at and below these paths, but for caches. It reads no file and follows no link. */
export function takeInventory(roots: readonly string[]): Inventory {
  const inventory: Inventory = new Map();
  const waiting = [...roots];
  for (const path of waiting) {
    try {
      const stats = lstatSync(path);
      const known = { identity: `${stats.ino} ${stats.birthtimeMs}`, changedAt: stats.ctimeMs };
      if (stats.isSymbolicLink())
        inventory.set(path, { ...known, kind: "link", version: readlinkSync(path) });
      if (stats.isFile()) {
        const version = `${known.identity} ${stats.size} ${stats.mtimeMs} ${stats.mode}`;
        inventory.set(path, { ...known, kind: "file", version });
      }
      if (!stats.isDirectory()) continue;
      inventory.set(path, { ...known, kind: "folder", version: "" });
      for (const name of readdirSync(path)) if (!CACHES.test(name)) waiting.push(join(path, name));
    } catch (error) {
      if (!isOutOfReach(error)) throw error;
    }
  }
  return inventory;
}

/** The entries of `one` that `other` lacks, or has otherwise. */
export function differing(one: Inventory, other: Inventory): [string, Entry][] {
  return [...one].filter(([path, { kind, version }]) => {
    const counterpart = other.get(path);
    return counterpart?.kind !== kind || counterpart.version !== version;
  });
}
