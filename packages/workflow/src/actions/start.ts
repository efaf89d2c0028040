import { mkdirSync } from "node:fs";
import { requireInitialised } from "@whytrail/capture";
import { loadRunConfig, type RunHome } from "@whytrail/engine";
import { gitRecords, type Repo, readHeadOid } from "@whytrail/git";
import { readConfig, WORKFLOWS_DIR } from "@whytrail/history";
import { BadArguments, errorCode, UserError } from "@whytrail/system";
import { WORKFLOW_FORMAT, WORKFLOW_PHASES, type Workflow } from "../schema.ts";
import { chainOf } from "../state/chain-config.ts";
import { isIgnored, safePath, writeStored } from "../state/files.ts";
import { findAllWorkflows, requireRepo } from "../state/locate.ts";
import { dayOf, slugOf, unusedId } from "../state/naming.ts";
import { WORKFLOW_FILE } from "../state/store.ts";
import { writeTemplates } from "../state/templates.ts";
import type { Started } from "../state/types.ts";
import { changesAtStart } from "../state/work-done.ts";
import { inCheckout, inWorktree } from "./branch.ts";

const MAX_GOAL = 10_000;

export interface WorkflowStartOptions {
  goal: string;
  manual?: boolean | undefined;
  worktree?: boolean | undefined;
}

export async function startWorkflow(home: RunHome, options: WorkflowStartOptions): Promise<Started> {
  const given = options.goal.trim();
  if (!given) throw new BadArguments("A workflow needs a goal. Say what is to be built.");
  if (given.length > MAX_GOAL) {
    throw new BadArguments(`Give the goal in at most ${MAX_GOAL} characters, and put the rest in the spec.`);
  }
  const here = requireRepo(home);
  await requireInitialised(here);
  // Whatever can refuse does so before a branch is made.
  for (const phase of WORKFLOW_PHASES) chainOf(readConfig(here), phase);
  safePath(here, `${WORKFLOWS_DIR}/${WORKFLOW_FILE}`);
  const goal = loadRunConfig(home).redactor.text(given);
  const [now, slug, base] = [new Date(), slugOf(goal), await readHeadOid(here)];
  const id = unusedId(`${dayOf(now)}-${slug}`, await takenIds(here));
  const older = options.worktree ? [] : await changesAtStart(here, base);
  const { repo, branch, notes } = options.worktree
    ? await inWorktree({ repo: here, env: home.env }, id, slug, base)
    : await inCheckout(here, slug, base);
  const workflow: Workflow = {
    version: WORKFLOW_FORMAT,
    id,
    goal,
    manual: options.manual === true,
    created_at: now.toISOString(),
    base,
    branch,
    phase: "spec",
    status: "active",
    ...(older.length > 0 && { before_dev: older }),
  };
  const located = { workflow, repo, folder: `${WORKFLOWS_DIR}/${id}` };
  createFolder(repo, id);
  writeStored(located, WORKFLOW_FILE, workflow);
  writeTemplates(located, "spec");
  if (await isIgnored(located))
    notes.push(`Git ignores ${located.folder}, so teammates will not see it, and agents cannot write there.`);
  return { ...located, notes };
}

/** Those on other branches count, since two of one name would conflict when both are merged. */
async function takenIds(repo: Repo): Promise<Set<string>> {
  const { found, damaged } = await findAllWorkflows(repo);
  const log = [
    "log",
    "--all",
    "--since=3.days",
    "--no-show-signature",
    "--no-renames",
    "--format=",
    "--name-only",
    "-z",
  ];
  const committed = await gitRecords(repo.root, [...log, "--", WORKFLOWS_DIR]);
  return new Set([
    ...found.map(({ workflow }) => workflow.id),
    ...damaged.map(({ id }) => id),
    ...committed.map((path) => path.split("/")[2] ?? ""),
  ]);
}

function createFolder(repo: Repo, id: string): void {
  mkdirSync(safePath(repo, WORKFLOWS_DIR), { recursive: true });
  try {
    mkdirSync(safePath(repo, `${WORKFLOWS_DIR}/${id}`));
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
    throw new UserError(`Workflow ${id} has just been started. \`whytrail workflow status\` shows it.`);
  }
}
