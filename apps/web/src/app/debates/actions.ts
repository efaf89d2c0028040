"use server";

import { continueDebate, debate } from "@whytrail/debate";
import { startRun } from "@whytrail/engine";
import { abandonReview, continueReview, endReview, resetReview, startReview } from "@whytrail/review";
import { debateHref } from "@/lib/routes.ts";
import { formBudget } from "@/lib/runs/budget.ts";
import { dashboardRunHome } from "@/lib/runs/home.ts";
import {
  type ActionResult,
  formLines,
  formText,
  optionalFormText,
  performChange,
  performCreate,
} from "@/lib/server-action.ts";

const rounds = (form: FormData) =>
  optionalFormText(form, "rounds") ? Number(optionalFormText(form, "rounds")) : undefined;

export async function startDebateAction(form: FormData): Promise<ActionResult> {
  return performCreate(async (repo) => {
    const input = {
      topic: formText(form, "topic"),
      layer: optionalFormText(form, "layer"),
      max_rounds: rounds(form),
      architect: optionalFormText(form, "architect"),
      adversary: optionalFormText(form, "adversary"),
      entry: optionalFormText(form, "entry"),
    };
    return debateHref((await startRun(dashboardRunHome(repo), debate, input, formBudget(form))).id);
  });
}

export async function continueDebateAction(id: string, form: FormData): Promise<ActionResult> {
  return performChange(async (repo) =>
    continueDebate(dashboardRunHome(repo), String(id), {
      words: optionalFormText(form, "words"),
      rounds: rounds(form),
    }),
  );
}

export async function startReviewAction(form: FormData): Promise<ActionResult> {
  return performCreate(async (repo) => {
    const input = {
      topic: formText(form, "topic"),
      type: optionalFormText(form, "type"),
      rounds: rounds(form),
      files: formLines(form, "files"),
      author: optionalFormText(form, "author"),
      reviewer: optionalFormText(form, "reviewer"),
    };
    return debateHref((await startReview(dashboardRunHome(repo), input, formBudget(form))).id);
  });
}

export async function continueReviewAction(id: string, form: FormData): Promise<ActionResult> {
  return performChange(async (repo) =>
    continueReview(dashboardRunHome(repo), String(id), {
      words: optionalFormText(form, "words"),
      rounds: rounds(form),
    }),
  );
}

export async function endReviewAction(id: string): Promise<ActionResult> {
  return performChange((repo) => endReview(dashboardRunHome(repo), String(id)));
}

export async function abandonReviewAction(id: string): Promise<ActionResult> {
  return performChange((repo) => abandonReview(dashboardRunHome(repo), String(id)));
}

export async function resetReviewAction(id: string): Promise<ActionResult> {
  return performChange(async (repo) => resetReview(dashboardRunHome(repo), String(id)));
}
