import { existsSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { countAllNotes, turnConversationsOff } from "@whytrail/capture";
import { findRepo, type Repo } from "@whytrail/git";
import { GUARDS_DIR, HOOK_LOG, listPending, PULL_CACHE_DIR } from "@whytrail/history";
import { listIfPresent } from "@whytrail/system";
import { removeAgentSections } from "./agent-docs.ts";
import { removeAgents } from "./agents/disconnect.ts";
import { type SetupChange, SetupChanges } from "./changes.ts";
import { type HookOptions, removeHooks } from "./hooks/install.ts";
import { sharedPath, unlinkClone } from "./link.ts";
import { restoreOriginals } from "./originals.ts";

export interface UninstallResult {
  changes: SetupChange[];
  warnings: string[];
}

/** Local state that holds nothing of the user's. Pending entries and copies of notes stay. */
const DISPOSABLE = [
  "index",
  GUARDS_DIR,
  HOOK_LOG,
  "hook.cache",
  "prepared",
  "amended",
  "unfinished",
  "rescan",
  "commit",
  "not-blank",
  "orig-head",
  "pre-commit-works",
  "template",
  "pre-edit.",
  "asked.",
  "early",
  "config.stamp",
  "watch",
  "marks",
  "late-checkouts",
  "enriched.",
  "conversations",
  "meaning",
  PULL_CACHE_DIR,
];

/** Undoes what `init` did outside `.context/`. */
export async function uninstall(
  cwd: string,
  options: Pick<HookOptions, "sharedHooks"> & { dryRun?: boolean | undefined } = {},
): Promise<UninstallResult> {
  const repo = await findRepo(cwd);
  const changes = new SetupChanges(repo, options.dryRun);
  const restored = restoreOriginals(changes);
  await removeHooks(changes, options, restored);
  removeAgents(changes, restored);
  removeAgentSections(changes);
  await unlinkClone(changes);
  if (!options.dryRun) turnConversationsOff(repo);
  for (const folder of stateFolders(repo)) {
    for (const name of listIfPresent(folder)) {
      if (DISPOSABLE.some((start) => name.startsWith(start))) changes.remove(join(folder, name));
    }
    if (!options.dryRun) removeEmptyFolders(folder);
  }
  return { changes: changes.list, warnings: [...changes.warnings, ...(await unarchived(repo))] };
}

/** The hooks go for every worktree at once, and so does their state. */
function stateFolders(repo: Repo): string[] {
  const worktrees = join(repo.commonDir, "worktrees");
  return [...listIfPresent(worktrees).map((name) => join(worktrees, name, "whytrail")), sharedPath(repo)];
}

function removeEmptyFolders(state: string): void {
  const inner = ["pending", "carried", "leftovers", "originals", "notes"].map((name) => join(state, name));
  for (const folder of [...inner, state]) {
    if (existsSync(folder) && listIfPresent(folder).length === 0) rmdirSync(folder);
  }
}

async function unarchived(repo: Repo): Promise<string[]> {
  const [notes, pending] = [
    await countAllNotes(repo),
    listPending(repo).flatMap(({ lines }) => lines).length,
  ];
  return [
    ...(notes > 0
      ? [`Notes that no commit has archived yet: ${notes}. They stay in .context/current/.`]
      : []),
    ...(pending > 0 ? [`Entries that are still pending: ${pending}. \`whytrail flush\` commits them.`] : []),
  ];
}
