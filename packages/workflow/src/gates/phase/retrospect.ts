import { jsonReply, RunStopped, runDecisionSchema } from "@whytrail/engine";
import { errorMessage } from "@whytrail/system";
import * as z from "zod/mini";
import type { Work } from "../../gate.ts";
import { RETROSPECT } from "../../prompts/retrospect.ts";
import { changedSince, judgedNow } from "../../state/judged.ts";
import { planDecisions, settled } from "../../state/notes.ts";
import { writeRetrospect } from "../../state/retrospect.ts";
import { readRecord, updateRecord } from "../../state/store.ts";
import { locatedOf } from "../own-files.ts";
import { readFiles } from "./documents.ts";

const MAX_DECISIONS = 5;
const SOURCES = ["plan.md", "non-functional-design.md"];

const REPLY = jsonReply(z.object({ decisions: z.array(runDecisionSchema) }));

/** For after a phase's chain is cleared. Only a stop of the run gets out of it. */
export async function retrospect(work: Work): Promise<void> {
  const { run, phase } = work;
  const located = locatedOf(work);
  try {
    if (phase === "plan" && work.hasAgents) await drawDecisions(work);
    await work.step("record", async () => {
      writeRetrospect(located, phase, run.redactor);
      await settled(run.home, located, { ownRun: run.id });
    });
  } catch (error) {
    if (error instanceof RunStopped || run.signal.aborted) throw error;
    run.say(`The retrospect of ${phase} was not recorded. ${errorMessage(error)}`);
  }
}

/** Once for each wording of a plan that lists none. They become notes when a person has approved that wording. */
async function drawDecisions(work: Work): Promise<void> {
  const located = locatedOf(work);
  const judged = await work.step("undecided", async () => {
    const [{ decided }, now] = [readRecord(located, "plan"), await judgedNow(located, "plan", "approval")];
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
    updateRecord(located, "plan", (record) => ({ ...record, decided: { judged, decisions } })),
  );
}
