import * as fs from "node:fs";
import * as paths from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readAs } from "@whytrail/engine";
import { isAlive, removeIfPresent, renameWithRetry, replaceFile, UserError } from "@whytrail/system";
import { FilesInTheWay } from "../errors.ts";
import type { WorkspacePaths } from "../locations.ts";
import { parentFolders } from "../paths.ts";
import type { Swap } from "./plan.ts";
import { startGuardian } from "./start-guardian.ts";
import { journalSchema, type SwapJournal, swapFiles } from "./swap-files.ts";

const GUARDIAN_WAIT_MS = 10_000;

const journalFile = (places: WorkspacePaths): string => paths.join(places.journal, "journal.json");

/** Does `work` with the files swapped in. The originals are then restored, unless `work` calls `keep`. */
export async function withFilesSwapped<T>(
  places: WorkspacePaths,
  root: string,
  swaps: readonly Swap[],
  work: (keep: () => void) => Promise<T>,
): Promise<T> {
  if (fs.existsSync(journalFile(places))) throw new Error("A workspace holds one tree at a time.");
  if (swaps.length === 0) return work(() => {});
  const guardian = startGuardian(places);
  try {
    const journal = writeJournal(
      places,
      { root, is_own: root === places.worktree, guardian: guardian.handle },
      swaps,
    );
    const foreign = swapFiles(places.journal, journal, "after");
    if (foreign.length > 0) throw new FilesInTheWay(foreign, "changed just as the run came to write there.");
    return await work(() => discardJournal(places));
  } finally {
    try {
      restoreOriginals(places);
    } finally {
      guardian.dismiss();
    }
  }
}

/** Finishes what a killed process and its guardian left. */
export async function recoverFiles(places: WorkspacePaths): Promise<void> {
  const guardian = readAs(journalSchema, journalFile(places))?.guardian;
  const deadline = performance.now() + GUARDIAN_WAIT_MS;
  while (guardian && isAlive(guardian) && performance.now() < deadline) await sleep(20);
  restoreOriginals(places);
}

/** Synced, because for a while these are the only copies of the user's files. */
function writeJournal(
  places: WorkspacePaths,
  head: Pick<SwapJournal, "root" | "is_own" | "guardian">,
  swaps: readonly Swap[],
): SwapJournal {
  discardJournal(places);
  fs.mkdirSync(places.journal, { recursive: true, mode: 0o700 });
  for (const [at, swap] of swaps.entries()) {
    for (const side of ["before", "after"] as const) {
      const bytes = swap[side]?.bytes;
      if (bytes)
        fs.writeFileSync(paths.join(/* turbopackIgnore: true */ places.journal, `${at}.${side}`), bytes, {
          flush: true,
        });
    }
  }
  const folders = [...new Set(swaps.flatMap(({ path }) => parentFolders(path)))]
    .filter((folder) => !fs.existsSync(paths.join(head.root, folder)))
    .sort((one, other) => other.length - one.length);
  const files = swaps.map(({ path, before, after }) => ({ path, before: before?.mode, after: after?.mode }));
  const journal: SwapJournal = { version: 1, ...head, files, folders };
  fs.writeFileSync(`${journalFile(places)}.tmp`, JSON.stringify(journal), { flush: true });
  renameWithRetry(`${journalFile(places)}.tmp`, journalFile(places));
  return journal;
}

function restoreOriginals(places: WorkspacePaths): void {
  if (!fs.existsSync(journalFile(places))) return;
  const journal = readAs(journalSchema, journalFile(places));
  if (!journal) {
    throw new UserError(
      `${journalFile(places)} cannot be read. Your originals are the *.before files beside it.`,
    );
  }
  const isThere = fs.existsSync(journal.root);
  const foreign = isThere ? swapFiles(places.journal, journal, "before") : [];
  const stranded = [...journal.files.entries()].filter(
    ([, { path, before }]) => before !== undefined && (!isThere || foreign.includes(path)),
  );
  const rescue = paths.join(places.rescued, String(Date.now()));
  if (stranded.length > 0) fs.mkdirSync(rescue, { recursive: true, mode: 0o700 });
  for (const [at, { path }] of stranded) {
    replaceFile(paths.join(rescue, path), fs.readFileSync(paths.join(places.journal, `${at}.before`)));
  }
  discardJournal(places);
  if (foreign.length === 0) return;
  const originals = stranded.length > 0 ? ` What was there before is in ${rescue}.` : "";
  throw new FilesInTheWay(
    foreign,
    `changed while the run's version was in place, and left as it is, so it may still hold the run's edits.${originals}`,
  );
}

function discardJournal(places: WorkspacePaths): void {
  removeIfPresent(journalFile(places));
  fs.rmSync(places.journal, { recursive: true, force: true });
}
