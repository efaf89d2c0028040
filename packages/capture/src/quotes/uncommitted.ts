import type { ChangedFile } from "@whytrail/conversations";
import type { ObjectReader, Repo } from "@whytrail/git";
import { decodeLossy } from "@whytrail/system";
import { readWorkFile, type UncommittedFile } from "../notes/git/changed-files.ts";

/** The lines that a commit of this file would change, from the index or the work tree. It writes no object. */
export async function uncommittedLines(
  repo: Repo,
  reader: ObjectReader,
  { path, oldOid }: UncommittedFile,
  from: "index" | "work tree",
): Promise<ChangedFile> {
  const blob = async (name: string | undefined): Promise<Buffer | undefined> =>
    name && !name.includes("\n") ? (await reader.read(name))?.content : undefined;
  const before = linesOf(await blob(oldOid));
  const after = linesOf(from === "index" ? await blob(`:0:${path}`) : readWorkFile(repo, path));
  const lines = [
    ...without(before, after).map((text) => ({ kind: "removed" as const, text })),
    ...without(after, before).map((text) => ({ kind: "added" as const, text })),
  ];
  return { path, hunks: [{ lines }] };
}

const linesOf = (content: Buffer | undefined): string[] =>
  content ? decodeLossy(content).split(/\r?\n/) : [];

/** Each line of `others` cancels one copy. */
function without(lines: readonly string[], others: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of others) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const count = counts.get(line) ?? 0;
    counts.set(line, count - 1);
    return count <= 0;
  });
}
