"use server";

import { dismissConflict, undoVerdicts } from "@whytrail/capture";
import { conflictFingerprint, readVerdicts } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { readConflicts } from "@/lib/conflicts/read.ts";
import { type ActionResult, performChange } from "@/lib/server-action.ts";

/** Dismisses the conflict that was shown. If its line has changed or gone since, the page only catches up. */
export async function dismissAction(fingerprint: string): Promise<ActionResult> {
  return performChange(async (repo) => {
    const found = await readConflicts(repo);
    if (!found.ok) throw new UserError(found.reason);
    const conflict = found.value.open.find((each) => conflictFingerprint(each) === fingerprint);
    if (conflict) await dismissConflict(repo, conflict);
  });
}

/** One that was already taken back stays so. */
export async function undoDismissalAction(id: string): Promise<ActionResult> {
  return performChange((repo) =>
    undoVerdicts(
      repo,
      readVerdicts(repo).inForce.filter((verdict) => verdict.id === id),
    ),
  );
}
