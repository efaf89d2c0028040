"use server";

import { debug } from "@whytrail/debug";
import { startRun } from "@whytrail/engine";
import { debugHref } from "@/lib/routes.ts";
import { formBudget } from "@/lib/runs/budget.ts";
import { dashboardRunHome } from "@/lib/runs/home.ts";
import { type ActionResult, formText, optionalFormText, performCreate } from "@/lib/server-action.ts";

export async function startDebugAction(form: FormData): Promise<ActionResult> {
  return performCreate(async (repo) => {
    const input = {
      problem: formText(form, "problem"),
      repro: optionalFormText(form, "repro"),
      worktree: form.has("worktree"),
      agent: optionalFormText(form, "agent"),
    };
    return debugHref((await startRun(dashboardRunHome(repo), debug, input, formBudget(form))).id);
  });
}
