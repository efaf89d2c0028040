// Whether a judgement outlives a move of HEAD. The cost follows what changed, not how old the decision is.
import { posix } from "node:path";
import { findConflicts, type Guard } from "@whytrail/check";
import type { DoubtRow } from "./doubts.ts";
import type { Head } from "./head.ts";

/** Whether the move from `from` may have hurt or healed an entry's decisions, which had these doubts. */
export async function isAffected(
  head: Head,
  from: string,
  guards: readonly Guard[],
  doubts: readonly Pick<DoubtRow, "path">[],
): Promise<boolean> {
  const { paths, names, keys } = await head.touchedSince(from);
  if (doubts.some(({ path }) => paths.has(path))) return true;
  for (const { lines } of guards) {
    if (!lines) continue;
    // A line that is added may be a decided one that returns, in whichever file.
    const isMet = (key: string): boolean =>
      keys.has(key) || (doubts.length > 0 && keys.has(`+${key.slice(1)}`));
    if (lines.keys.some(isMet)) return true;
    // Lines that live on only in an edited form have no key.
    const isNear = lines.edits.some(({ path }) => names.has(posix.basename(path)));
    if (isNear && (await head.code.presence(lines)) === "missing") return true;
  }
  return (await findConflicts(await head.since(from), await head.sharingKeys(guards, from))).length > 0;
}
