import { jsonReply, RunStopped, runDecisionSchema } from "@whytrail/engine";
import { errorMessage } from "@whytrail/system";
import * as z from "zod/mini";
import { planDecisions, syncWorkflowNotes } from "../../actions/notes.ts";
import type { Work } from "../../gate.ts";
import { RETROSPECT } from "../../prompts/retrospect.ts";
import { changedSince, judgedNow } from "../../state/judged.ts";
import { writeRetrospect } from "../../state/retrospect.ts";
import { readPhaseRecord, updatePhaseRecord } from "../../state/store.ts";
import { locatedOf } from "../own-files.ts";
import { readFiles } from "./documents.ts";

const MAX_DECISIONS = 5;
const SOURCES = ["plan.md", "non-functional-design.md"];

const REPLY = jsonReply(z.object({ decisions: z.array(runDecisionSchema) }));

/** Records how a phase went, once its gates are cleared. A failure here is reported, and does not fail the run. */
export async function recordRetrospect(work: Work): Promise<void> {
  const { run, phase } = work;
  const located = locatedOf(work);
  try {
    if (phase === "plan" && work.hasAgents) await draftDecisions(work);
    await work.step("record", async () => {
      writeRetrospect(located, phase, run.redactor);
      await syncWorkflowNotes(run.home, located, { ownRun: run.id });
    });
  } catch (error) {
    if (error instanceof RunStopped || run.signal.aborted) throw error;
    run.say(`The retrospect of ${phase} was not recorded. ${errorMessage(error)}`);
  }
}

/** Has a model draft the decisions of a plan that lists none, once for each version. They become notes on approval. */
async function draftDecisions(work: Work): Promise<void> {
  const located = locatedOf(work);
  const judged = await work.step("undecided", async () => {
    const [{ decided }, now] = [
      readPhaseRecord(located, "plan"),
      await judgedNow(located, "plan", "approval"),
    ];
    const isDrawn = decided && changedSince(decided.judged, now).length === 0;
    return isDrawn || planDecisions(located, now).length > 0 ? null : now;
  });
  if (!judged) return;
  const read = await readFiles(work, SOURCES);
  const material = Object.fromEntries(SOURCES.map((file) => [`${work.folder}/${file}`, read(file)]));
  const turn = await work.ask("decisions", { role: RETROSPECT, material, reply: REPLY });
  if (!turn.ok) {
    work.run.say(`No decision of the plan was kept. \`whytrail workflow gate\` asks again. ${turn.reason}`);
    return;
  }
  const decisions = work.run.redactor.value(turn.value.decisions.slice(0, MAX_DECISIONS));
  await work.step("decided", () =>
    updatePhaseRecord(located, "plan", (record) => ({ ...record, decided: { judged, decisions } })),
  );
}
