"use server";

import { continueDebate, debate } from "@whytrail/debate";
import { startRun } from "@whytrail/engine";
import { abandonReview, continueReview, endReview, resetReview, startReview } from "@whytrail/review";
import { change, create, formGiven, formLines, formText, type Outcome } from "@/lib/change.ts";
import { debateHref } from "@/lib/routes.ts";
import { formBudget } from "@/lib/runs/budget.ts";
import { runHome } from "@/lib/runs/home.ts";

const rounds = (form: FormData) =>
  formGiven(form, "rounds") ? Number(formGiven(form, "rounds")) : undefined;

export async function startDebateAction(form: FormData): Promise<Outcome> {
  return create(async (repo) => {
    const input = {
      topic: formText(form, "topic"),
      layer: formGiven(form, "layer"),
      max_rounds: rounds(form),
      architect: formGiven(form, "architect"),
      adversary: formGiven(form, "adversary"),
      entry: formGiven(form, "entry"),
    };
    return debateHref((await startRun(runHome(repo), debate, input, formBudget(form))).id);
  });
}

export async function continueDebateAction(id: string, form: FormData): Promise<Outcome> {
  return change(async (repo) =>
    continueDebate(runHome(repo), String(id), { words: formGiven(form, "words"), rounds: rounds(form) }),
  );
}

export async function startReviewAction(form: FormData): Promise<Outcome> {
  return create(async (repo) => {
    const input = {
      topic: formText(form, "topic"),
      type: formGiven(form, "type"),
      rounds: rounds(form),
      files: formLines(form, "files"),
      author: formGiven(form, "author"),
      reviewer: formGiven(form, "reviewer"),
    };
    return debateHref((await startReview(runHome(repo), input, formBudget(form))).id);
  });
}

export async function continueReviewAction(id: string, form: FormData): Promise<Outcome> {
  return change(async (repo) =>
    continueReview(runHome(repo), String(id), {
      words: formGiven(form, "words"),
      rounds: rounds(form),
    }),
  );
}

export async function endReviewAction(id: string): Promise<Outcome> {
  return change((repo) => endReview(runHome(repo), String(id)));
}

export async function abandonReviewAction(id: string): Promise<Outcome> {
  return change((repo) => abandonReview(runHome(repo), String(id)));
}

export async function resetReviewAction(id: string): Promise<Outcome> {
  return change(async (repo) => resetReview(runHome(repo), String(id)));
}
