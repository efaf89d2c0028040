"use server";

import { startRun } from "@whytrail/runs";
import { debate } from "@whytrail/runs/debate";
import { abandonReview, continueReview, endReview, resetReview, startReview } from "@whytrail/runs/review";
import { change, create, formLines, formText, type Outcome } from "@/lib/change.ts";
import { debateHref } from "@/lib/routes.ts";
import { formBudget } from "@/lib/runs/budget.ts";
import { runHome } from "@/lib/runs/home.ts";

const given = (form: FormData, name: string) => formText(form, name) || undefined;
const rounds = (form: FormData) => (given(form, "rounds") ? Number(given(form, "rounds")) : undefined);
// A browser sends the lines of a text area with CRLF.
const lines = (form: FormData, name: string) => formText(form, name).replaceAll("\r\n", "\n");

export async function startDebateAction(form: FormData): Promise<Outcome> {
  return create(async (repo) => {
    const input = {
      topic: lines(form, "topic"),
      layer: given(form, "layer"),
      max_rounds: rounds(form),
      architect: given(form, "architect"),
      adversary: given(form, "adversary"),
      entry: given(form, "entry"),
    };
    return debateHref((await startRun(runHome(repo), debate, input, formBudget(form))).id);
  });
}

export async function startReviewAction(form: FormData): Promise<Outcome> {
  return create(async (repo) => {
    const input = {
      topic: lines(form, "topic"),
      type: given(form, "type"),
      rounds: rounds(form),
      files: formLines(form, "files"),
      author: given(form, "author"),
      reviewer: given(form, "reviewer"),
    };
    return debateHref((await startReview(runHome(repo), input, formBudget(form))).id);
  });
}

export async function continueReviewAction(id: string, form: FormData): Promise<Outcome> {
  return change(async (repo) =>
    continueReview(runHome(repo), String(id), {
      words: lines(form, "words") || undefined,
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
