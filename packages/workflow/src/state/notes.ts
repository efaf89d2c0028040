import { addNote, groundNote, listNotes, type NoteInput, removeNote } from "@whytrail/capture";
import { decisionNote, pathDigest, type RunDecision, type RunHome, runRedactor } from "@whytrail/engine";
import { readConfig } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { oneLine } from "@whytrail/system/wording";
import { readDecisions } from "../deliverables/decisions.ts";
import type { PhaseRecord } from "../schema.ts";
import { readWorkflowFile } from "./files.ts";
import { changedSince, type Digests, documentsOf } from "./judged.ts";
import { markOf } from "./retrospect.ts";
import { type Asker, workflowStatus } from "./status.ts";
import { readRecord, updateRecord } from "./store.ts";
import type { Located, PhaseStatus, WorkflowStatus } from "./types.ts";

const GOAL_IN_TITLE = 80;

/** Brings the waiting notes up to date after a change, and gives the status. */
export async function settled(home: RunHome, located: Located, asker: Asker = {}): Promise<WorkflowStatus> {
  const status = await workflowStatus(home, located, asker);
  await settleNotes(located, status, runRedactor(readConfig(located.repo), home.env));
  return status;
}

/**
 * Keeps one waiting note for each decision of an approved plan, and for each waiver. A note whose approval or waiver
 * is gone is removed, unless a commit has it or a person has reworded it.
 */
async function settleNotes(located: Located, status: WorkflowStatus, redactor: Redactor): Promise<void> {
  for (const phase of status.phases) {
    if (status.damaged.some(({ file }) => file.endsWith(`/gates/${phase.name}.json`))) continue;
    const record = readRecord(located, phase.name);
    const standing =
      status.status === "aborted" ? [] : notesOf(located, status.goal, phase, record, redactor);
    const wanted = new Map(standing.map((note) => [pathDigest(JSON.stringify(note)), note]));
    const keep = (change: (noted: Record<string, string>) => Record<string, string>) =>
      updateRecord(located, phase.name, (now) => ({ ...now, noted: change(now.noted ?? {}) }));
    for (const [key, id] of Object.entries(record.noted ?? {})) {
      if (!wanted.has(key) && (await withdraw(located, id))) keep(({ [key]: _, ...rest }) => rest);
    }
    const documents = documentsOf(phase.name).map((file) => `${located.folder}/${file}`);
    for (const [key, note] of wanted) {
      const id = record.noted?.[key] || (await addOnce(located, note));
      // Tied to the documents, so that no commit takes the note after they are edited.
      groundNote(located.repo, id, documents);
      if (!record.noted?.[key]) keep((noted) => ({ ...noted, [key]: id }));
    }
  }
}

/** Those that plan.md lists. If it lists none, those that a model drew from this wording of it. */
export function planDecisions(located: Located, judged: Digests): RunDecision[] {
  const { decisions } = readDecisions(readWorkflowFile(located, "plan.md") ?? "");
  if (decisions.length > 0) return decisions;
  const { decided } = readRecord(located, "plan");
  return decided && changedSince(decided.judged, judged).length === 0 ? decided.decisions : [];
}

function notesOf(
  located: Located,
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
    .map((note) => ({ ...note, reason: `${note.reason} (From ${markOf(located)})`, source: "run" }));
}

/** A process that died before it wrote the id down has made the note already. */
async function addOnce(located: Located, note: NoteInput): Promise<string> {
  const made = (await listNotes(located.repo)).find(({ findings }) =>
    findings.decisions.some(({ title, rationale }) => title === note.decision && rationale === note.reason),
  );
  return (made ?? (await addNote(located.repo, note))).id;
}

/** The id comes from a file that anyone can write, so the note is removed only if it names this workflow. */
async function withdraw(located: Located, id: string): Promise<boolean> {
  const note = (await listNotes(located.repo)).find((one) => one.id === id);
  return note?.source === "run" && note.text.includes(markOf(located)) && removeNote(located.repo, id);
}
