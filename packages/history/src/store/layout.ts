import { createHash } from "node:crypto";
import type { ProjectConfig } from "../config-schema.ts";
import { ARCHIVES_DIR, ENTRIES_DIR } from "../paths.ts";
import type { ContextEntry } from "../schema.ts";

export type Layout = "single" | "split";

/** Past this size `commits.jsonl` is moved into an archive, since each commit stores a new copy of it. */
export const ROLL_BYTES = 128 * 1024;

/** Hosts ignore `merge=union`, so pull requests stay free of conflicts only when they share no file. */
export function chooseLayout(config: ProjectConfig, hasRemote: boolean): Layout {
  const layout = config.history?.layout ?? "auto";
  return layout === "auto" ? (hasRemote ? "split" : "single") : layout;
}

export const isSafeFileName = (id: string): boolean => /^[\w-]{1,100}$/.test(id);

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);

/** Where a line goes in the split layout: the entry's own file or, when that is taken, a file for this revision. */
export function splitLayoutPaths(line: string, entry: ContextEntry | undefined): [string, string] {
  const month = /^\d{4}-\d\d/.exec(entry?.created_at ?? "")?.[0] ?? "undated";
  const stem = `${ENTRIES_DIR}/${month}/${entry && isSafeFileName(entry.context_id) ? entry.context_id : digest(line)}`;
  return [`${stem}.jsonl`, `${stem}.${digest(line)}.jsonl`];
}

/** Named after its content, so that two branches that both archive never write different things to one path. */
export function archivePath(now: Date, contentId: string): string {
  return `${ARCHIVES_DIR}/${now.toISOString().slice(0, 10)}-${contentId.slice(0, 12)}.jsonl`;
}
