import { readdirSync, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { type Environment, homeFolder } from "@whytrail/system";
import type { Conversation, TranscriptFile } from "./types.ts";

/** An id comes from a variable or a hook's payload, and becomes part of a path. */
export const isConversationId = (id: string): boolean => /^[A-Za-z0-9][\w-]{7,127}$/.test(id);

/** A relative path is ignored: in a git hook it would let the repository supply transcripts. */
export function configuredFolder(configured: string | undefined, env: Environment, inHome = ""): string {
  return configured && isAbsolute(configured) ? configured : join(homeFolder(env), inHome);
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/** The file, or none if it is not a regular one. */
export function fileAt(path: string, isSubagent: boolean): TranscriptFile[] {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? [{ path, size: stats.size, modified: stats.mtimeMs, isSubagent }] : [];
  } catch {
    return [];
  }
}

export const lastModified = (files: TranscriptFile[]): number =>
  files.reduce((latest, file) => Math.max(latest, file.modified), 0);

export function conversationOf(
  id: string,
  folder: string | undefined,
  files: TranscriptFile[],
): Conversation {
  const ordered = files.toSorted((a, b) => Number(a.isSubagent) - Number(b.isSubagent));
  return { id, folder, files: ordered, modified: lastModified(files) };
}

export function addTo<T>(groups: Map<string, T[]>, key: string, values: T[]): void {
  const group = groups.get(key);
  if (group) group.push(...values);
  else if (values.length > 0) groups.set(key, values);
}
