// The entry of dist/cli/meaning/embedder.cjs: embeds what is left of one worktree's history, and ends.
import { constants, setPriority } from "node:os";
import { findRepo } from "@whytrail/git";
import { collectSooner } from "../build/collect-sooner.ts";
import { withLock } from "../db/lock.ts";
import { embeddingLock } from "./background.ts";
import { embedHistory } from "./embed.ts";
import { readSwitch } from "./switch.ts";

/** Long enough for a process that was told to stop to save its last step. */
const MAX_WAIT_MS = 10_000;

async function main(): Promise<void> {
  setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  collectSooner();
  const repo = await findRepo(process.argv[2] ?? "");
  const on = readSwitch(repo);
  if (!on) return;
  const work = async (): Promise<void> => embedHistory({ repo, on }, {});
  await withLock(embeddingLock(repo), work, () => {
    if (performance.now() > MAX_WAIT_MS) process.exit();
  });
}

// Nobody reads its errors. The next search meets the same cause, and says it.
main().then(
  () => process.exit(),
  () => process.exit(1),
);
