import { listNotes } from "@whytrail/capture";
import { bullets, page, section } from "@whytrail/engine";
import type { Redactor } from "@whytrail/redact";
import { lettersAndDigits, oneLine } from "@whytrail/system/wording";
import type { GateResult, WorkflowPhase } from "../schema.ts";
import { readWorkflowFile, writeWorkflowFile } from "./files.ts";
import { readPhaseRecord } from "./store.ts";
import type { LocatedWorkflow } from "./types.ts";

const LONGEST_LINE = 600;

const fileOf = (phase: WorkflowPhase): string => `retrospect-${phase}.md`;

/** How a note names its workflow. Stored notes are found by it, so it cannot change. */
export const noteMark = ({ workflow }: LocatedWorkflow): string => `workflow ${workflow.id}.`;

/** The ids of this workflow's notes that no commit has taken yet. */
export async function waitingNoteIds(located: LocatedWorkflow): Promise<string[]> {
  const notes = await listNotes(located.repo);
  return notes
    .filter(({ source, text }) => source === "run" && text.includes(noteMark(located)))
    .map(({ id }) => id);
}

/** What a phase's retrospect has yet to tell: at first how each gate went, and later any new waiver or finding. */
function newFacts(
  located: LocatedWorkflow,
  phase: WorkflowPhase,
  redactor: Redactor,
  told: string | undefined,
): string[] {
  const facts = Object.entries(readPhaseRecord(located, phase).gates).flatMap(([name, result]) => [
    ...(told === undefined || result.status === "waived" ? [gateLine(name, result)] : []),
    ...(result.sent_back ?? []).map((line) => `Gate ${name} had found: ${line}`),
  ]);
  // Compared by letters alone, since a formatter may have rewritten the file.
  const known = lettersAndDigits(redactor.text(told ?? ""));
  return facts.map((fact) => redactor.text(fact)).filter((fact) => !known.includes(lettersAndDigits(fact)));
}

function gateLine(name: string, { status, approved, reason, rounds }: GateResult): string {
  const ending = approved ? "was approved by a person" : status === "waived" ? "was waived" : status;
  const counts =
    rounds.length > 0 ? ` Failures by round: ${rounds.map(({ failures }) => failures).join(", ")}.` : "";
  return `Gate ${name} ${ending}. ${approved ? "" : oneLine(reason, LONGEST_LINE)}${counts}`.trim();
}

/** How the gates went stays in the workflow's folder. It is no decision, so no note is made of it. */
export function writeRetrospect(located: LocatedWorkflow, phase: WorkflowPhase, redactor: Redactor): void {
  const told = readWorkflowFile(located, fileOf(phase));
  const facts = newFacts(located, phase, redactor, told);
  if (facts.length === 0) return;
  const text = told
    ? page(told.trimEnd(), section("Later", bullets(facts)))
    : page(`# Retrospect of the ${phase} phase of workflow ${located.workflow.id}`, bullets(facts));
  writeWorkflowFile(located, fileOf(phase), redactor.text(text));
}
