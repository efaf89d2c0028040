"use server";

import { debug } from "@whytrail/debug";
import { startRun } from "@whytrail/engine";
import { create, formGiven, formText, type Outcome } from "@/lib/change.ts";
import { debugHref } from "@/lib/routes.ts";
import { formBudget } from "@/lib/runs/budget.ts";
import { runHome } from "@/lib/runs/home.ts";

export async function startDebugAction(form: FormData): Promise<Outcome> {
  return create(async (repo) => {
    const input = {
      problem: formText(form, "problem"),
      repro: formGiven(form, "repro"),
      worktree: form.has("worktree"),
      agent: formGiven(form, "agent"),
    };
    return debugHref((await startRun(runHome(repo), debug, input, formBudget(form))).id);
  });
}
