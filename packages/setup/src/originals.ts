import { join, relative } from "node:path";
import { RecordFolder } from "@whytrail/history";
import { type Changes, readBytes } from "./changes.ts";

/** A file that `init` had to reformat or have made, as it was before and after, so that it can be given back exactly. */
interface Original {
  name: string;
  /** From the repository's root. */
  path: string;
  before: string | null;
  after: string;
}

const originals = new RecordFolder<Original>(
  "originals",
  (fields) => typeof fields.path === "string" && typeof fields.after === "string",
);

/** Call once `path` has its new content. The first `before` is the one that is kept. */
export function keepOriginal({ repo }: Changes, path: string, before: string | undefined): void {
  const after = readBytes(path);
  if (after === undefined || after === before) return;
  const fromRoot = relative(repo.root, path);
  const earlier = originals
    .read(repo)
    .records.find((record) => record.path === fromRoot && record.after === before);
  const name = Buffer.from(fromRoot).toString("base64url").slice(-120);
  originals.save(repo, { name, path: fromRoot, before: earlier ? earlier.before : (before ?? null), after });
}

/** Gives back the files that nobody has edited since, and returns their paths. */
export function restoreOriginals(changes: Changes): Set<string> {
  const restored = new Set<string>();
  for (const { name, path: fromRoot, before, after } of originals.read(changes.repo).records) {
    const path = join(changes.repo.root, fromRoot);
    if (readBytes(path) === after) {
      if (before === null) changes.remove(path);
      else changes.write(path, before);
      restored.add(path);
    }
    if (!changes.isDryRun) originals.remove(changes.repo, name);
  }
  return restored;
}
