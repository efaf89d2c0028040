import { addNote, listNotes, type NoteInput, removeNote, tieNoteToDocuments } from "@whytrail/capture";
import { decisionNote, pathDigest, type RunDecision, type RunHome, runRedactor } from "@whytrail/engine";
import { readConfig } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { oneLine } from "@whytrail/system/wording";
import { readDecisions } from "../deliverables/decisions.ts";
import type { PhaseRecord } from "../schema.ts";
import { readWorkflowFile } from "../state/files.ts";
import { type ContentDigests, changedSince, documentsOf } from "../state/judged.ts";
import { noteMark } from "../state/retrospect.ts";
import { readPhaseRecord, updatePhaseRecord } from "../state/store.ts";
import type { LocatedWorkflow, PhaseStatus, WorkflowStatus } from "../state/types.ts";
import { type StatusOptions, workflowStatus } from "../status/workflow-status.ts";

const GOAL_IN_TITLE = 80;

/** Brings the waiting notes up to date after a change, and gives the status. */
export async function syncWorkflowNotes(
  home: RunHome,
  located: LocatedWorkflow,
  asker: StatusOptions = {},
): Promise<WorkflowStatus> {
  const status = await workflowStatus(home, located, asker);
  await updateNotes(located, status, runRedactor(readConfig(located.repo), home.env));
  return status;
}

/**
 * Keeps one waiting note for each decision of an approved plan, and for each waiver. A note whose approval or waiver
 * is gone is removed, unless a commit has it or a person has reworded it.
 */
async function updateNotes(
  located: LocatedWorkflow,
  status: WorkflowStatus,
  redactor: Redactor,
): Promise<void> {
  for (const phase of status.phases) {
    if (status.damaged.some(({ file }) => file.endsWith(`/gates/${phase.name}.json`))) continue;
    const record = readPhaseRecord(located, phase.name);
    const current = status.status === "aborted" ? [] : notesOf(located, status.goal, phase, record, redactor);
    const wanted = new Map(current.map((note) => [pathDigest(JSON.stringify(note)), note]));
    const keep = (change: (noted: Record<string, string>) => Record<string, string>) =>
      updatePhaseRecord(located, phase.name, (now) => ({ ...now, noted: change(now.noted ?? {}) }));
    for (const [key, id] of Object.entries(record.noted ?? {})) {
      if (!wanted.has(key) && (await removeOwnNote(located, id))) keep(({ [key]: _, ...rest }) => rest);
    }
    const documents = documentsOf(phase.name).map((file) => `${located.folder}/${file}`);
    for (const [key, note] of wanted) {
      const id = record.noted?.[key] || (await addOnce(located, note));
      // Tied to the documents, so that no commit takes the note after they are edited.
      tieNoteToDocuments(located.repo, id, documents);
      if (!record.noted?.[key]) keep((noted) => ({ ...noted, [key]: id }));
    }
  }
}

/** Those that plan.md lists. If it lists none, those that a model drew from this wording of it. */
export function planDecisions(located: LocatedWorkflow, judged: ContentDigests): RunDecision[] {
  const { decisions } = readDecisions(readWorkflowFile(located, "plan.md") ?? "");
  if (decisions.length > 0) return decisions;
  const { decided } = readPhaseRecord(located, "plan");
  return decided && changedSince(decided.judged, judged).length === 0 ? decided.decisions : [];
}

function notesOf(
  located: LocatedWorkflow,
  goal: string,
  phase: PhaseStatus,
  record: PhaseRecord,
  redactor: Redactor,
): NoteInput[] {
  const approval = phase.name === "plan" && phase.approval?.state === "approved" && record.approval;
  const waivers = phase.gates
    .filter(({ state }) => state === "waived")
    .map(({ title, reason, findings }) => ({
      title: `Waive ${title.toLowerCase()} (${phase.name}) for: ${oneLine(goal, GOAL_IN_TITLE)}`,
      reason,
      rejected: [],
      tradeoffs: [],
      risks: findings.flatMap(({ severity, text }) => (severity === "must-fix" ? text.split("\n", 1) : [])),
    }));
  return [...(approval ? redactor.value(planDecisions(located, approval.judged)) : []), ...waivers]
    .map((decision) => decisionNote(decision))
    .map((note) => ({ ...note, reason: `${note.reason} (From ${noteMark(located)})`, source: "run" }));
}

/** A process that died before it wrote the id down has made the note already. */
async function addOnce(located: LocatedWorkflow, note: NoteInput): Promise<string> {
  const made = (await listNotes(located.repo)).find(({ findings }) =>
    findings.decisions.some(({ title, rationale }) => title === note.decision && rationale === note.reason),
  );
  return (made ?? (await addNote(located.repo, note))).id;
}

/** The id comes from a file that anyone can write, so the note is removed only if it names this workflow. */
async function removeOwnNote(located: LocatedWorkflow, id: string): Promise<boolean> {
  const note = (await listNotes(located.repo)).find((one) => one.id === id);
  return note?.source === "run" && note.text.includes(noteMark(located)) && removeNote(located.repo, id);
}
