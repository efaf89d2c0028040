import { errorMessage } from "@whytrail/git";
import { addNote, listNotes } from "@whytrail/history/notes";
import { oneLine } from "@whytrail/history/wording";
import * as z from "zod/mini";
import { RunStopped } from "../../../engine/stops.ts";
import { bullets, page, section } from "../../../markdown.ts";
import { tolerantReply } from "../../../review/replies.ts";
import { digestOf, filesOf } from "../../deliverables/index.ts";
import type { Work } from "../../gate.ts";
import { RETROSPECT } from "../../prompts/retrospect.ts";
import type { GateResult } from "../../schema.ts";
import { writeWorkflowFile } from "../../state/files.ts";
import { readRecord } from "../../state/store.ts";
import { withoutMachine } from "../machine.ts";
import { locatedOf } from "../own-files.ts";
import { readFiles } from "./documents.ts";

const LONGEST_LINE = 600;
const MAX_LESSONS = 5;

const REPLY = tolerantReply(z.object({ summary: z.string(), lessons: z.array(z.string()) }), ({ summary }) =>
  summary.trim() ? undefined : "its summary is empty",
);

/** For after a phase's chain is cleared. Its file shows that it was done. Only a stop of the run gets out of it. */
export async function retrospect(work: Work): Promise<void> {
  try {
    await lookBack(work);
  } catch (error) {
    if (error instanceof RunStopped || work.run.signal.aborted) throw error;
    work.run.say(`The retrospect of ${work.phase} was not recorded. ${errorMessage(error)}`);
  }
}

async function lookBack(work: Work): Promise<void> {
  const { run, phase, workflow } = work;
  const file = `retrospect-${phase}.md`;
  if ((await work.read("done", file)) !== undefined) return;
  const located = locatedOf(work);
  const facts = await work.step("facts", () =>
    Object.entries(readRecord(located, phase).gates).map(gateLine),
  );
  const told = work.hasAgents ? await askModel(work, facts) : [];
  const title = `Retrospect of the ${phase} phase of workflow ${workflow.id}`;
  await work.step("record", async () => {
    const body = [`Goal: ${oneLine(workflow.goal, LONGEST_LINE)}`, ...facts];
    const { text: redacted } = run.redactor;
    // A run that died between these two writes has made the note already.
    const isNoted = (await listNotes(located.repo)).some(({ text }) => text.startsWith(redacted(title)));
    if (!isNoted)
      await addNote(located.repo, { text: `${title}.\n\n${bullets([...body, ...told])}`, source: "run" });
    const text = page(`# ${title}`, bullets(body), section("Looking back", bullets(told)));
    writeWorkflowFile(located, file, redacted(text));
  });
}

function gateLine([name, { status, approved, reason, rounds }]: [string, GateResult]): string {
  const ending = approved ? "was approved by a person" : status === "waived" ? "was waived" : status;
  const counts =
    rounds.length > 0 ? ` Failures by round: ${rounds.map(({ failures }) => failures).join(", ")}.` : "";
  return `Gate ${name} ${ending}. ${approved ? "" : oneLine(reason, LONGEST_LINE)}${counts}`.trim();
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
