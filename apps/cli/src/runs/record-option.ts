import { requireInitialised } from "@whytrail/capture";
import type { RunHome } from "@whytrail/engine";
import { UserError } from "@whytrail/system";

/** Refuses a `--record` that could not work, before any model is paid. */
export async function checkRecord({ repo }: RunHome, { record }: { record?: boolean }): Promise<void> {
  if (!record) return;
  if (!repo) throw new UserError("--record works only in a git repository.");
  await requireInitialised(repo);
}
