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

const fileOf = (phase: Phase): string => `retrospect-${phase}.md`;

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
  const body = [`Goal: ${oneLine(redacted(workflow.goal), LONGEST_LINE)}`, ...facts];
  const note = redacted(`${title}.\n\n${bullets([...body, ...lessons])}`);
  // A process that died between these two writes has made the note already.
  const isNoted = (await listNotes(repo)).some(({ text }) => letters(text) === letters(note));
  if (!isNoted) await addNote(repo, { text: note, source: "run" });
  const told = readWorkflowFile(located, fileOf(phase));
  const text = told
    ? page(told.trimEnd(), section("Later", bullets([...facts, ...lessons])))
    : page(`# ${title}`, bullets(body), section("Looking back", bullets(lessons)));
  writeWorkflowFile(located, fileOf(phase), redacted(text));
}
