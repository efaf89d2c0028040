import { createHash } from "node:crypto";
import { join, relative } from "node:path";
import type { Repo } from "@whytrail/git";
import { projectRedactor, RecordFolder } from "@whytrail/history";
import { readBytes, type SetupChanges } from "./changes.ts";
import { type Excerpts, fromExcerpts, toExcerpts } from "./excerpts.ts";

/**
 * What `uninstall` needs to restore, byte for byte, a file that `init` reformatted or created. The file may hold keys,
 * so this is not a copy of it.
 */
interface Original {
  name: string;
  /** From the repository's root. */
  path: string;
  /** The digest of the file as `init` left it. */
  digest: string;
  /** The earlier text, as ranges of the file that `init` left. Null when there was no file. */
  before: Excerpts | null;
}

const originals = new RecordFolder<Original>(
  "originals",
  ({ path, before }) => typeof path === "string" && (before === null || Array.isArray(before)),
  { version: 2 },
);

const digestOf = (text: string): string => createHash("sha256").update(text).digest("hex");

export function hasOriginal(repo: Repo, path: string): boolean {
  return originals.read(repo).records.some((record) => record.path === relative(repo.root, path));
}

/**
 * Call once `path` has its new content. The first `original` is the one that is kept: `before`, unless that held
 * something of whytrail's.
 */
export function keepOriginal(
  { repo }: SetupChanges,
  path: string,
  before: string | undefined,
  { original }: { original: string | undefined } = { original: before },
): void {
  const after = readBytes(path);
  if (after === undefined || after === before) return;
  const fromRoot = relative(repo.root, path);
  const earlier = originals.read(repo).records.find((record) => record.path === fromRoot);
  const first = earlier && textBefore(earlier, before);
  const name = Buffer.from(fromRoot).toString("base64url").slice(-120);
  const text = first === undefined ? (original ?? null) : first;
  const excerpts = text === null ? null : (toExcerpts(text, after) ?? wholeUnlessSecret(repo, text));
  if (excerpts === undefined) originals.remove(repo, name);
  else originals.save(repo, { name, path: fromRoot, digest: digestOf(after), before: excerpts });
}

/** Reformatting can respell a word, such as an escape. Then only a file without a secret is kept. */
function wholeUnlessSecret(repo: Repo, text: string): Excerpts | undefined {
  return projectRedactor(repo).text(text) === text ? [text] : undefined;
}

/** Undefined when `current` is not what `init` left. */
function textBefore({ digest, before }: Original, current: string | undefined): string | null | undefined {
  if (current === undefined || digestOf(current) !== digest) return undefined;
  return before && fromExcerpts(before, current);
}

/** Gives back the files that nobody has edited since, and returns their paths. */
export function restoreOriginals(changes: SetupChanges): Set<string> {
  const { repo } = changes;
  const restored = new Set<string>();
  for (const original of originals.read(repo).records) {
    const path = join(repo.root, original.path);
    const before = textBefore(original, readBytes(path));
    if (before === null) changes.remove(path);
    else if (before !== undefined) changes.write(path, before);
    if (before !== undefined) restored.add(path);
    if (!changes.isDryRun) originals.remove(repo, original.name);
  }
  return restored;
}
