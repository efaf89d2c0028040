import { createReadStream } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { recordFiles } from "../edit/work-tree.ts";
import { listIfPresent } from "../files.ts";
import { FORGOTTEN_DIR } from "../paths.ts";
import { type NormalEntry, readHistory } from "../read/index.ts";
import { listPending } from "../store/pending.ts";

/** Every revision of every entry, in the history files or pending. None is kept, so memory does not grow. */
export async function* everyRevision(repo: Repo): AsyncGenerator<NormalEntry> {
  for (const path of recordFiles(repo)) {
    for await (const item of readHistory(path, createReadStream(join(repo.root, path)))) {
      if ("entry" in item) yield item;
    }
  }
  for (const { name, lines } of listPending(repo)) {
    for await (const item of readHistory(name, [Buffer.from(lines.join("\n"))])) {
      if ("entry" in item) yield item;
    }
  }
}

export function forgottenIds(repo: Repo): Set<string> {
  const names = listIfPresent(join(repo.root, FORGOTTEN_DIR)).filter((name) => name.endsWith(".json"));
  return new Set(names.map((name) => name.slice(0, -5).toLowerCase()));
}
