import { whyUncommittable } from "@whytrail/capture";
import type { CodingAgentName } from "@whytrail/coding-agents";
import { findRepo } from "@whytrail/git";
import {
  CONFIG_FILE,
  CONTEXT_DIR,
  chooseLayout,
  hasRemote,
  type Layout,
  maybeSparse,
  readConfig,
  readGitSettings,
} from "@whytrail/history";
import { addAgentSections } from "./agent-docs.ts";
import { planAgents } from "./agents/connect.ts";
import { type SetupChange, SetupChanges } from "./changes.ts";
import { type HookMethod, type HookOptions, installHooks, installPerCloneHooks } from "./hooks/install.ts";
import { type Installation, linkClone } from "./link.ts";
import { scaffoldContext } from "./scaffold.ts";

export interface InitResult {
  changes: SetupChange[];
  hooks: HookMethod;
  layout: Layout;
  /** What decided the layout. */
  layoutFrom: "config" | "remote" | "no-remote";
  warnings: string[];
}

/** Sets a repository up for capture. It adds only what is missing, and commits nothing. */
export async function init(
  cwd: string,
  installation: Installation,
  options: HookOptions & { agent?: readonly CodingAgentName[] | undefined } = {},
): Promise<InitResult> {
  const repo = await findRepo(cwd);
  const config = readConfig(repo);
  const isShared = hasRemote(await readGitSettings(repo));
  const layout = chooseLayout(config, isShared);
  const connectAgents = planAgents(repo, options.agent ?? []);
  const changes = new SetupChanges(repo);
  scaffoldContext(changes, layout);
  const hooks = await installHooks(changes, options);
  await linkClone(changes, installation);
  connectAgents(changes);
  addAgentSections(changes);
  const blocker = await whyUncommittable(repo, false);
  if (blocker) changes.warnings.push(`Entries will stay on this machine, as pending, because ${blocker}.`);
  if (
    maybeSparse(repo.root) &&
    changes.list.some(({ action, target }) => action === "created" && target === CONFIG_FILE)
  )
    changes.warnings.push(
      `This checkout is sparse. If git refuses to add ${CONTEXT_DIR}, add it to the checkout first.`,
    );
  const isAuto = (config.history?.layout ?? "auto") === "auto";
  const layoutFrom = isAuto ? (isShared ? "remote" : "no-remote") : "config";
  return { changes: changes.list, hooks, layout, layoutFrom, warnings: changes.warnings };
}

/**
 * Connects a clone to the installed whytrail. A committed hook line runs this once in a teammate's clone, and run.sh
 * does when another tool has replaced a hook.
 */
export async function link(cwd: string, installation: Installation): Promise<void> {
  const changes = new SetupChanges(await findRepo(cwd));
  await linkClone(changes, installation, await installPerCloneHooks(changes));
}
