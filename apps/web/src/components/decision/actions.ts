"use server";

import { supersedeDecision } from "@whytrail/capture";
import { confirmDecision, retireDecision, takeBackVerdicts } from "@whytrail/search";
import { UserError } from "@whytrail/system";
import { readConflicts } from "@/lib/conflicts/read.ts";
import { findDecision } from "@/lib/decisions.ts";
import { type ActionResult, formText, performChange } from "@/lib/server-action.ts";

/** `ref` names a decision, or an entry that has none. */
export async function supersedeAction(ref: string, form: FormData): Promise<ActionResult> {
  return performChange(async (repo) => {
    const [decision, reason] = [formText(form, "decision"), formText(form, "reason")];
    if (!decision) throw new UserError("Say what is decided instead.");
    if (!reason) throw new UserError("Say why.");
    const { entry, decision: old } = await findDecision(repo.root, String(ref));
    if (!entry || (!old && ref !== entry.context_id))
      throw new UserError("That decision is no longer in this branch's history.");
    if ((old ?? entry).status !== "active")
      throw new UserError("That decision has ended since this page was drawn. Its entry says how.");
    // The new decision goes with the commit of the work that called for it.
    const { value: conflicts } = await readConflicts(repo);
    const work = conflicts?.open.flatMap(({ decision_id, path }) => (decision_id === ref ? path : [])) ?? [];
    const files = old?.files ?? entry.changes.files;
    await supersedeDecision(repo, ref, { decision, reason, files, ...(work.length > 0 && { work }) });
  });
}

export async function confirmAction(ref: string): Promise<ActionResult> {
  return performChange((repo) => confirmDecision(repo, String(ref)));
}

export async function retireAction(ref: string): Promise<ActionResult> {
  return performChange((repo) => retireDecision(repo, String(ref)));
}

export async function reinstateAction(ref: string): Promise<ActionResult> {
  return performChange((repo) => takeBackVerdicts(repo, String(ref), "retired"));
}
