import { lstatSync } from "node:fs";
import { join } from "node:path";
import { ObjectReader, type Repo } from "@whytrail/git";
import { listIfPresent, readIfPresent } from "@whytrail/system";
import { listPending } from "../local-state/pending.ts";
import { FORGOTTEN_DIR } from "../paths.ts";
import { parseObject } from "../read/json.ts";

const MAX_BYTES = 4 * 1024 * 1024;

/** What a tombstone keeps of its entry's text: fingerprints, salted with the id. */
export interface Fingerprints {
  id: string;
  title: string;
  sentences: string[];
}

/** By the tombstones in the work tree. */
export function forgottenIds(repo: Repo): Set<string> {
  const names = listIfPresent(join(repo.root, FORGOTTEN_DIR)).filter((name) => name.endsWith(".json"));
  return new Set(names.map((name) => name.slice(0, -".json".length).toLowerCase()));
}

export function formatTombstone(context_id: string, now: Date, prints?: Fingerprints): Buffer {
  // One string, since formatters such as Prettier disagree with `JSON.stringify` on how to lay out a short list.
  const fingerprints = prints && { title: prints.title, sentences: prints.sentences.join(" ") };
  const tombstone = { schema_version: "1.0.0", context_id, forgotten_at: now.toISOString(), fingerprints };
  return Buffer.from(`${JSON.stringify(tombstone, null, 2)}\n`);
}

/** Of those of these tombstones that have any. One that is off the disk is read from git. */
export async function readFingerprints(repo: Repo, ids: Iterable<string>): Promise<Fingerprints[]> {
  const found: Fingerprints[] = [];
  let objects: ObjectReader | undefined;
  const read = async (path: string): Promise<Buffer | undefined> => {
    const stats = lstatSync(join(repo.root, path), { throwIfNoEntry: false });
    if (stats)
      return stats.isFile() && stats.size <= MAX_BYTES ? readIfPresent(join(repo.root, path)) : undefined;
    const removed = listPending(repo)
      .flatMap(({ corrections }) => corrections?.tombstones ?? [])
      .find((tombstone) => tombstone.path === path);
    objects ??= new ObjectReader(repo.root);
    return (await objects.read(removed?.oid ?? `HEAD:${path}`))?.content;
  };
  try {
    for (const id of ids) {
      const fields = parseObject(String(await read(`${FORGOTTEN_DIR}/${id}.json`)));
      const { title, sentences } = (fields?.fingerprints ?? {}) as Record<string, unknown>;
      if (typeof title === "string" && typeof sentences === "string")
        found.push({ id, title, sentences: sentences.match(/\S+/g) ?? [] });
    }
  } finally {
    objects?.close();
  }
  return found;
}
