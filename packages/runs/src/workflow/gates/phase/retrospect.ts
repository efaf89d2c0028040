import { errorMessage } from "@whytrail/git";
import { oneLine } from "@whytrail/history/wording";
import * as z from "zod/mini";
import { RunStopped } from "../../../engine/stops.ts";
import { bullets } from "../../../markdown.ts";
import { jsonReply } from "../../../prompt/reply.ts";
import { digestOf, filesOf } from "../../deliverables/index.ts";
import type { Work } from "../../gate.ts";
import { RETROSPECT } from "../../prompts/retrospect.ts";
import { LONGEST_LINE, recordRetrospect, untoldFacts } from "../../state/retrospect.ts";
import { withoutMachine } from "../machine.ts";
import { locatedOf } from "../own-files.ts";
import { readFiles } from "./documents.ts";

const MAX_LESSONS = 5;

const REPLY = jsonReply(z.object({ summary: z.string(), lessons: z.array(z.string()) }), ({ summary }) =>
  summary.trim() ? undefined : "its summary is empty",
);

/** For after a phase's chain is cleared. Only a stop of the run gets out of it. */
export async function retrospect(work: Work): Promise<void> {
  try {
    await lookBack(work);
  } catch (error) {
    if (error instanceof RunStopped || work.run.signal.aborted) throw error;
    work.run.say(`The retrospect of ${work.phase} was not recorded. ${errorMessage(error)}`);
  }
}

async function lookBack(work: Work): Promise<void> {
  const { run, phase } = work;
  const located = locatedOf(work);
  const facts = await work.step("facts", () => untoldFacts(located, phase, run.redactor));
  if (facts.length === 0) return;
  const lessons = work.hasAgents ? await askModel(work, facts) : [];
  await work.step("record", () => recordRetrospect(located, phase, run.redactor, facts, lessons));
}

/** Nothing when no model answers, which leaves the facts. */
async function askModel(work: Work, facts: string[]): Promise<string[]> {
  const digest = digestOf(work.phase, await readFiles(work, filesOf(work.phase)));
  const material = { "A digest of the deliverables": digest, "How the gates went": bullets(facts) };
  const turn = await work.ask("ask", { role: RETROSPECT, material, reply: REPLY });
  if (!turn.ok) return [];
  const lessons = turn.value.lessons.filter((text) => text.trim()).slice(0, MAX_LESSONS);
  return [turn.value.summary, ...lessons]
    .map((text) => withoutMachine(text, work.run))
    .map((text) => `${turn.agent} wrote: ${oneLine(text, LONGEST_LINE)}`);
}
