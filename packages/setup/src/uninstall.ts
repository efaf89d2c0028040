import { existsSync, rmdirSync } from "node:fs";
import { findRepo, type Repo } from "@whytrail/git";
import { HOOK_LOG, listIfPresent, listPending, statePath } from "@whytrail/history";
import { countAllNotes } from "@whytrail/history/notes";
import { removeAgentSections } from "./agent-docs.ts";
import { removeAgents } from "./agents/disconnect.ts";
import { type Change, Changes } from "./changes.ts";
import { type HookOptions, removeHooks } from "./hooks/install.ts";
import { sharedPath, unlinkClone } from "./link.ts";
import { restoreOriginals } from "./originals.ts";

export interface UninstallResult {
  changes: Change[];
  warnings: string[];
}

/** Local state that holds nothing of the user's. Pending entries and copies of notes stay. */
const DISPOSABLE = [
  "index.",
  HOOK_LOG,
  "hook.cache",
  "prepared",
  "amended",
  "unfinished",
  "rescan",
  "commit",
  "orig-head",
  "pre-commit-works",
  "template",
  "pre-edit.",
];

/** Undoes what `init` did outside `.context/`. */
export async function uninstall(
  cwd: string,
  options: Pick<HookOptions, "sharedHooks"> & { dryRun?: boolean | undefined } = {},
): Promise<UninstallResult> {
  const repo = await findRepo(cwd);
  const changes = new Changes(repo, options.dryRun);
  const restored = restoreOriginals(changes);
  await removeHooks(changes, options, restored);
  removeAgents(changes, restored);
  removeAgentSections(changes);
  await unlinkClone(changes);
  for (const name of listIfPresent(statePath(repo))) {
    if (DISPOSABLE.some((start) => name.startsWith(start))) changes.remove(statePath(repo, name));
  }
  if (!options.dryRun) removeEmptyFolders(repo);
  return { changes: changes.list, warnings: [...changes.warnings, ...(await unarchived(repo))] };
}

function removeEmptyFolders(repo: Repo): void {
  const inner = ["pending", "carried", "leftovers", "originals", "notes", "watch"].map((name) =>
    statePath(repo, name),
  );
  for (const folder of [...inner, statePath(repo), sharedPath(repo)]) {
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
