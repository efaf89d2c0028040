import { type RunHome, readRun } from "@whytrail/engine";
import type { Repo } from "@whytrail/git";
import {
  findWorkflow,
  listWorkflows,
  phaseContent,
  phaseSchema,
  workflowResultSchema,
  workflowStatus,
} from "@whytrail/workflow";
import { attempt } from "../attempt.ts";
import { hashPageData } from "../hash-page-data.ts";
import { dashboardRunHome } from "../runs/home.ts";
import { toRunUpdate } from "../runs/run-update.ts";
import { withShortPaths } from "./short-paths.ts";

export type WorkflowView = Awaited<ReturnType<typeof readWorkflow>>;

export async function readWorkflowList(repo: Repo) {
  const list = await attempt(() => listWorkflows(dashboardRunHome(repo)));
  return { ...list, revision: hashPageData(list) };
}

/** Shows the phase that is `asked` for, or else the current one. */
export async function readWorkflowPage(repo: Repo, id: string, asked: unknown) {
  const page = await attempt(() => readWorkflow(dashboardRunHome(repo), id, asked));
  const { run, ...drawn } = page.value ?? {};
  return { ...page, revision: hashPageData([drawn, run && toRunUpdate(run).revision, page.reason]) };
}

async function readWorkflow(home: RunHome, id: string, asked: unknown) {
  const located = await findWorkflow(home, id);
  const workflow = withShortPaths(await workflowStatus(home, located));
  const shown = phaseSchema.safeParse(asked).data ?? workflow.phase;
  const run = workflow.run ? readRun(home, workflow.run.id) : undefined;
  return {
    located,
    workflow,
    shown,
    content: await attempt(() => phaseContent(home, located, shown)),
    run,
    ended: run?.status === "finished" ? workflowResultSchema.safeParse(run.result).data : undefined,
  };
}
