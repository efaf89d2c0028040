import { UserError } from "@whytrail/git";
import { requireInitialised } from "@whytrail/history/notes";
import type { RunHome } from "@whytrail/runs";

/** Refuses a `--record` that could not work, before any model is paid. */
export async function checkRecord({ repo }: RunHome, { record }: { record?: boolean }): Promise<void> {
  if (!record) return;
  if (!repo) throw new UserError("--record works only in a git repository.");
  await requireInitialised(repo);
}
