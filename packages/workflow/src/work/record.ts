import { join } from "node:path";
import { pathDigest } from "@whytrail/engine";
import { readFileContent } from "@whytrail/workspace";
import * as z from "zod/mini";
import { WORKFLOW_FORMAT } from "../schema.ts";
import { readStored, writeStored } from "../state/files.ts";
import type { LocatedWorkflow } from "../state/types.ts";

const recordSchema = z.object({
  version: z.literal(WORKFLOW_FORMAT),
  /** Digests of the plan's tasks that are done. */
  tasks: z.array(z.string()),
  /** Digests of the deliverables as agents left them. Any other content is a person's. */
  documents: z.array(z.string()),
  /** Digests of the paths that agents changed. A path itself could hold what the project redacts. */
  files: z.array(z.string()),
  /** Digests of those files as agents left them, where all their uncommitted changes were by agents. */
  contents: z.array(z.string()),
});

/** `work.json`: what agents have done, so that no later run does it again or commits more than that. */
export type WorkRecord = z.infer<typeof recordSchema>;

const FILE = "work.json";
const REMEDY = "Restore it, or delete it and commit the agents' changes yourself";

export const contentDigest = ({ repo }: LocatedWorkflow, path: string): string =>
  pathDigest(`${path}\0${readFileContent(join(repo.root, path))?.bytes.toString("base64") ?? "\0"}`);

export function readWorkRecord(located: LocatedWorkflow): WorkRecord {
  const record = readStored(located, FILE, recordSchema, REMEDY);
  return record ?? { version: WORKFLOW_FORMAT, tasks: [], documents: [], files: [], contents: [] };
}

export function addToWorkRecord(located: LocatedWorkflow, more: Partial<Omit<WorkRecord, "version">>): void {
  const record = readWorkRecord(located);
  for (const key of ["tasks", "documents", "files", "contents"] as const) {
    record[key] = [...new Set([...record[key], ...(more[key] ?? [])])];
  }
  writeStored(located, FILE, record);
}
