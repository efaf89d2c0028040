"use server";

import type { RunHome } from "@whytrail/engine";
import { ok, UserError } from "@whytrail/system";
import {
  abortWorkflow,
  advance,
  approvePhase,
  findWorkflow,
  gateWorkflow,
  type LocatedWorkflow,
  phaseSchema,
  runWorkflow,
  startWorkflow,
  type WorkflowPhase,
  waiveGate,
} from "@whytrail/workflow";
import * as z from "zod/mini";
import { workflowHref } from "@/lib/routes.ts";
import { dashboardRunHome } from "@/lib/runs/home.ts";
import { type ActionResult, formText, performChange, performCreate } from "@/lib/server-action.ts";

export async function startWorkflowAction(form: FormData): Promise<ActionResult> {
  return performCreate(async (repo) => {
    const options = {
      goal: formText(form, "goal"),
      manual: form.has("manual"),
      worktree: form.has("worktree"),
    };
    return workflowHref((await startWorkflow(dashboardRunHome(repo), options)).workflow.id);
  });
}

export async function gateAction(id: string, phase: WorkflowPhase): Promise<ActionResult> {
  return changeWorkflow(id, (home, located) =>
    gateWorkflow(home, located, phase === located.workflow.phase ? {} : { phase }),
  );
}

export async function runAction(id: string): Promise<ActionResult> {
  return changeWorkflow(id, runWorkflow);
}

export async function approveAction(id: string, form: FormData): Promise<ActionResult> {
  return changeWorkflow(id, (home, located) => approvePhase(home, located, shownIn(form)));
}

export async function waiveAction(id: string, gate: string, form: FormData): Promise<ActionResult> {
  return changeWorkflow(id, (home, located) =>
    waiveGate(home, located, { ...shownIn(form), gate: String(gate), reason: formText(form, "reason") }),
  );
}

export async function advanceAction(id: string, from: WorkflowPhase): Promise<ActionResult> {
  const outcome = await changeWorkflow(id, async (home, located) => {
    if (located.workflow.phase !== from) throw new UserError("The workflow has moved on. Look at it again.");
    await advance(home, located);
  });
  // Without a phase in the address, the page shows the new one.
  return outcome.ok ? ok(workflowHref(id)) : outcome;
}

export async function abortAction(id: string): Promise<ActionResult> {
  return changeWorkflow(id, abortWorkflow);
}

function changeWorkflow(id: string, work: (home: RunHome, located: LocatedWorkflow) => Promise<unknown>) {
  return performChange(async (repo) => {
    const home = dashboardRunHome(repo);
    return work(home, await findWorkflow(home, String(id)));
  });
}

const shownSchema = z.object({ phase: phaseSchema, seen: z.record(z.string(), z.string()) });

/** The phase and the digests that the form's `ShownContentField` sent. */
function shownIn(form: FormData) {
  return shownSchema.parse(JSON.parse(formText(form, "shown")));
}
