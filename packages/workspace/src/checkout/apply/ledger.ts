import { existsSync } from "node:fs";
import { readAs } from "@whytrail/engine";
import { replaceFile, UserError } from "@whytrail/system";
import * as z from "zod/mini";

const ledgerSchema = z.object({
  version: z.literal(1),
  branch: z.optional(z.string()),
  /** The tree that was last applied for good. */
  applied: z.optional(z.string()),
  /** Applied paths that no commit holds. */
  uncommitted: z.array(z.string()),
  /** Commits that were made, by a digest of what was asked for. */
  commits: z.record(z.string(), z.string()),
  committing: z.optional(
    z.object({
      key: z.string(),
      root: z.string(),
      parent: z.optional(z.string()),
      author_time: z.number(),
      paths: z.array(z.string()),
      /** New files that were entered in the index, so that `git commit` knows them. */
      announced: z.array(z.string()),
      notes: z.array(z.string()),
    }),
  ),
});

/** A workspace's lasting effects (branch, applied files, commits), so that none is repeated after a kill. */
export type WorkspaceLedger = z.infer<typeof ledgerSchema>;

export function readWorkspaceLedger(path: string): WorkspaceLedger {
  if (!existsSync(path)) return { version: 1, uncommitted: [], commits: {} };
  const ledger = readAs(ledgerSchema, path);
  if (!ledger) throw new UserError(`${path} is damaged, or from a newer whytrail. Start a new run.`);
  return ledger;
}

export function updateWorkspaceLedger(path: string, change: Partial<WorkspaceLedger>): void {
  replaceFile(path, JSON.stringify({ ...readWorkspaceLedger(path), ...change }));
}
