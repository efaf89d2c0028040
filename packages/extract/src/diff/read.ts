import {
  type Diff,
  type DiffOptions,
  type FileChange,
  type ObjectReader,
  type Repo,
  readDiff,
} from "@whytrail/git";
import { HISTORY_DIR } from "@whytrail/history";
import { decodeLossy } from "@whytrail/system";
import { toAnalysedFile } from "./classify-file.ts";
import { mayAddReason } from "./comments/added-comments.ts";
import { readCopiedTexts } from "./copies.ts";
import { changedDependencies } from "./dependencies/changed-dependencies.ts";
import { EXTRACTORS } from "./extract-diff.ts";
import type { AnalysedFile, CommitChanges } from "./extractor.ts";

const MAX_PATCH_BYTES = 2 * 1024 * 1024;
const MAX_FILE_PATCH_BYTES = 512 * 1024;
const MAX_CONTENT_BYTES = 4 * 1024 * 1024;
const MAX_BLOBS = 400;
/** Source files whose patch is read. Manifests do not count. */
const MAX_SOURCE_FILES = 1000;
/** Blobs asked for at once. Their sizes are not known until they arrive, and each may be 4 MB. */
const BATCH = 4;

/** Reads all that `extractCommit` needs. `parent` is a commit or a tree; undefined for a first commit. */
export async function readChangesToExtract(
  repo: Repo,
  objects: ObjectReader,
  parent: string | undefined,
  commit: string,
): Promise<CommitChanges> {
  return loadNeededBlobs(objects, await readDiff(repo.root, { ...diffSettings(), parent, commit }), parent);
}

export function diffSettings(): Omit<DiffOptions, "parent" | "commit"> {
  let sourceFiles = 0;
  return {
    context: 0,
    maxPatchBytes: MAX_PATCH_BYTES,
    maxFileBytes: MAX_FILE_PATCH_BYTES,
    exclude: [`${HISTORY_DIR}/`],
    skip: (change) => {
      const kind = extractorFileKind(change);
      return !kind || (kind === "source" && ++sourceFiles > MAX_SOURCE_FILES);
    },
  };
}

function extractorFileKind(change: FileChange): "manifest" | "source" | undefined {
  const file = toAnalysedFile(change);
  if (!file || !EXTRACTORS.some((extractor) => extractor.reads?.(file))) return undefined;
  return changedDependencies.reads?.(file) ? "manifest" : "source";
}

/** Adds the blobs that extractors need to a diff that was read with `diffSettings`. */
export async function loadNeededBlobs(
  objects: ObjectReader,
  { files, truncated }: Diff,
  parent: string | undefined,
): Promise<CommitChanges> {
  const oids = neededBlobs(files);
  const contents = new Map<string, string>();
  let at = 0;
  for (let bytes = 0; at < Math.min(oids.length, MAX_BLOBS) && bytes < MAX_CONTENT_BYTES; at += BATCH) {
    for (const blob of await Promise.all(oids.slice(at, at + BATCH).map((oid) => objects.read(oid)))) {
      if (blob?.type !== "blob") continue;
      contents.set(blob.oid, decodeLossy(blob.content));
      bytes += blob.content.length;
    }
  }
  const hasTooMany =
    files.length > MAX_SOURCE_FILES && files.some((file) => file.partial && extractorFileKind(file));
  const mayBeCopies = files.flatMap((file) => (file.status === "added" && toAnalysedFile(file)) || []);
  const copiedTexts = parent ? await readCopiedTexts(objects, parent, mayBeCopies.filter(mayAddReason)) : [];
  return { files, truncated: truncated || hasTooMany || at < oids.length, contents, copiedTexts };
}

function neededBlobs(changes: FileChange[]): string[] {
  // Git shows lines only of files that are small enough to load.
  const files = changes.flatMap((change) => (change.hunks.length > 0 && toAnalysedFile(change)) || []);
  // Manifests first, so that they are within the limit.
  const oids = [...new Set([changedDependencies, ...EXTRACTORS])].flatMap((extractor) => {
    const needs = (file: AnalysedFile) => (extractor.reads?.(file) && extractor.needs?.(file)) || [];
    try {
      return files.flatMap(needs);
    } catch {
      // The other extractors still get their blobs.
      return [];
    }
  });
  return [...new Set(oids)].filter((oid) => oid !== undefined);
}
