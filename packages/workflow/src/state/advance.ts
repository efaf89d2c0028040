import { type RunHome, runRedactor } from "@whytrail/engine";
import { readConfig } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { PHASES } from "../schema.ts";
import { settled } from "./notes.ts";
import { writeRetrospect } from "./retrospect.ts";
import type { Asker } from "./status.ts";
import { reopen, requireOpen, updateWorkflow } from "./store.ts";
import { writeHandoff, writeTemplates } from "./templates.ts";
import type { Located } from "./types.ts";
import { marksAtDev } from "./work-done.ts";

/** Enters the next phase, with its templates and handoff. After pr, the workflow is done. */
export async function advance(home: RunHome, located: Located, asker: Asker = {}): Promise<Located> {
  requireOpen(reopen(located).workflow);
  const { phase, blockers, next_command } = await settled(home, located, asker);
  if (blockers.length > 0) {
    const reasons = [...new Set(blockers.map(({ reason }) => `  ${reason}`))];
    const advice = next_command ? [`Run \`${next_command}\`.`] : [];
    throw new UserError([`The workflow cannot leave ${phase} yet:`, ...reasons, ...advice].join("\n"));
  }
  const redactor = runRedactor(readConfig(located.repo), home.env);
  // A waiver or an approval can clear the chain without a run, which would have written the retrospect.
  writeRetrospect(located, phase, redactor);
  const next = PHASES[PHASES.indexOf(phase) + 1];
  const older = next === "dev" ? await marksAtDev(reopen(located)) : [];
  return updateWorkflow(located, (now) => {
    requireOpen(now);
    if (now.phase !== phase)
      throw new UserError(`The workflow has moved on to ${now.phase}. Look at it again.`);
    if (!next) return { ...now, status: "done" };
    writeTemplates(located, next);
    writeHandoff(located, next, redactor);
    return { ...now, phase: next, ...(older.length > 0 && { before_dev: older }) };
  });
}
