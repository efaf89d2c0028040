import { realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { MAX_NOTE_BYTES } from "@whytrail/capture";
import type { Repo } from "@whytrail/git";
import { decodeText, pathWithin } from "@whytrail/system";
import { withRealFolders } from "../entries/repo-path.ts";

/** Reads a note from a stream. It stops once the note is sure to be refused as too large, even in UTF-16. */
export async function readNoteText(input: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of input) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > 3 * MAX_NOTE_BYTES) break;
  }
  return decodeText(Buffer.concat(chunks), "The input", { isCut: size > 3 * MAX_NOTE_BYTES });
}

/** A path typed in `cwd`, as git spells it. Undefined when it is outside the repository. */
export function repoPath(repo: Repo, cwd: string, typed: string): string | undefined {
  const target = resolve(realpathSync.native(cwd), typed);
  const path = pathWithin(
    realpathSync.native(repo.root),
    join(withRealFolders(dirname(target)), basename(target)),
  );
  return path === "" ? "." : path;
}
