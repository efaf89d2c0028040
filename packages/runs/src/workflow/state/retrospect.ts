import { addNote, listNotes } from "@whytrail/history/notes";
import { oneLine } from "@whytrail/history/wording";
import type { Redactor } from "@whytrail/redact";
import { bullets, page, section } from "../../markdown.ts";
import { letters } from "../deliverables/own-words.ts";
import type { GateResult, Phase } from "../schema.ts";
import { readWorkflowFile, writeWorkflowFile } from "./files.ts";
import { readRecord } from "./store.ts";
import type { Located } from "./types.ts";

export const LONGEST_LINE = 600;
const HEADLINE_GOAL = 80;

const fileOf = (phase: Phase): string => `retrospect-${phase}.md`;

/** How a note names its workflow. Stored notes are found by it, so it cannot change. */
const markOf = ({ workflow }: Located): string => `workflow ${workflow.id}.`;

/** The ids of this workflow's notes that no commit has taken yet. */
export async function waitingRetrospects(located: Located): Promise<string[]> {
  const notes = await listNotes(located.repo);
  return notes
    .filter(({ source, text }) => source === "run" && text.includes(markOf(located)))
    .map(({ id }) => id);
}

/** What a phase's retrospect has yet to tell: at first how each gate went, and later any new waiver or finding. */
export function untoldFacts(located: Located, phase: Phase, redactor: Redactor): string[] {
  const told = readWorkflowFile(located, fileOf(phase));
  const facts = Object.entries(readRecord(located, phase).gates).flatMap(([name, result]) => [
    ...(told === undefined || result.status === "waived" ? [gateLine(name, result)] : []),
    ...(result.sent_back ?? []).map((line) => `Gate ${name} had found: ${line}`),
  ]);
  // By its letters, since a formatter may have been over the file.
  const known = letters(redactor.text(told ?? ""));
  return facts.map((fact) => redactor.text(fact)).filter((fact) => !known.includes(letters(fact)));
}

function gateLine(name: string, { status, approved, reason, rounds }: GateResult): string {
  const ending = approved ? "was approved by a person" : status === "waived" ? "was waived" : status;
  const counts =
    rounds.length > 0 ? ` Failures by round: ${rounds.map(({ failures }) => failures).join(", ")}.` : "";
  return `Gate ${name} ${ending}. ${approved ? "" : oneLine(reason, LONGEST_LINE)}${counts}`.trim();
}

/** Makes a note of `facts` and of a model's `lessons`, and adds them to the file that shows what has been told. */
export async function recordRetrospect(
  located: Located,
  phase: Phase,
  { text: redacted }: Redactor,
  facts: readonly string[],
  lessons: readonly string[] = [],
): Promise<void> {
  const { workflow, repo } = located;
  const title = `Retrospect of the ${phase} phase of workflow ${workflow.id}`;
  const goal = redacted(workflow.goal);
  const body = [`Goal: ${oneLine(goal, LONGEST_LINE)}`, ...facts];
  // Lists show an entry by its first decision, which is often this note.
  const headline = `Retrospect of the ${phase} phase: ${oneLine(goal, HEADLINE_GOAL)}`;
  const note = redacted(`${headline}\n\n${bullets([`From ${markOf(located)}`, ...body, ...lessons])}`);
  // A process that died between these two writes has made the note already.
  const isNoted = (await listNotes(repo)).some(({ text }) => letters(text) === letters(note));
  if (!isNoted) await addNote(repo, { text: note, source: "run" });
  const told = readWorkflowFile(located, fileOf(phase));
  const text = told
    ? page(told.trimEnd(), section("Later", bullets([...facts, ...lessons])))
    : page(`# ${title}`, bullets(body), section("Looking back", bullets(lessons)));
  writeWorkflowFile(located, fileOf(phase), redacted(text));
}
