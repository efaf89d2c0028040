// The entry of dist/cli/meaning/embedder.cjs: embeds what is left of one worktree's history, and ends.
import { constants, setPriority } from "node:os";
import { findRepo } from "@whytrail/git";
import { collectSooner } from "../build/collect-sooner.ts";
import { withLock } from "../db/lock.ts";
import { embeddingLock } from "./background.ts";
import { embedHistory } from "./embed.ts";
import { readSwitch } from "./switch.ts";

const [root = "", patienceMs] = process.argv.slice(2);

async function main(): Promise<void> {
  setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  collectSooner();
  const repo = await findRepo(root);
  const on = readSwitch(repo);
  if (!on) return;
  const work = async (): Promise<void> => embedHistory({ repo, on }, {});
  const giveUpAt = Date.now() + Number(patienceMs);
  await withLock(embeddingLock(repo), work, () => {
    if (Date.now() > giveUpAt) process.exit();
  });
}

// Nobody reads its errors. The next search meets the same cause, and says it.
main().then(
  () => process.exit(),
  () => process.exit(1),
);
