import { canCancel, cancelRun, type RunHome, readRun } from "@whytrail/engine";
import { workflowRuns } from "../state/runs.ts";
import { requireOpen, updateWorkflow } from "../state/store.ts";
import type { LocatedWorkflow, WorkflowStatus } from "../state/types.ts";
import { syncWorkflowNotes } from "./notes.ts";

/** Resolves when no process of its runs is left. Its files, branch and worktree stay. */
export async function abortWorkflow(home: RunHome, located: LocatedWorkflow): Promise<WorkflowStatus> {
  // Marked first, so that no new run starts. Calling it again finishes an abort that was cut short.
  updateWorkflow(located, (now) => {
    if (now.status === "done") requireOpen(now);
    return { ...now, status: "aborted" };
  });
  for (const { id } of workflowRuns(home, located.workflow.id).filter(canCancel)) {
    await cancelRun(home, id).catch((error: unknown) => {
      // It may have ended by itself meanwhile.
      if (canCancel(readRun(home, id))) throw error;
    });
  }
  return syncWorkflowNotes(home, located);
}
