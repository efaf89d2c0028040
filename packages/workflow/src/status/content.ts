import { decisionLines, diffText, type RunHome, runRedactor } from "@whytrail/engine";
import { CONTEXT_DIR, readConfig } from "@whytrail/history";
import { redactLines } from "@whytrail/redact";
import { planDecisions } from "../actions/notes.ts";
import { deliverablesOf } from "../deliverables/catalog.ts";
import { readDecisions } from "../deliverables/decisions.ts";
import {
  EVIDENCE_FILE,
  type PullRequestEvidence,
  pullRequestEvidenceSchema,
} from "../gates/phase/evidence.ts";
import { type CaseResults, RESULTS_FILE, testResultsSchema } from "../gates/tests/schema.ts";
import type { WorkflowPhase } from "../schema.ts";
import { findBase } from "../state/base.ts";
import { readStored, readWorkflowFile } from "../state/files.ts";
import { type ContentDigests, judgedNow } from "../state/judged.ts";
import type { LocatedWorkflow } from "../state/types.ts";

const MAX_DIFF_BYTES = 120 * 1024;
const REMEDY = "Run the gate again";

/** What a person reads before deciding on a phase. All of it is redacted. */
export interface PhaseContent {
  /** For `approvePhase` and `waiveGate`, which then refuse other content. */
  seen: ContentDigests;
  /** Null for a file that has not been written. */
  deliverables: { file: string; text: string | null }[];
  /** As Markdown, what an approval of the plan records, when plan.md does not list that itself. */
  decisions: string;
  /** Stale when the code has changed since the cases ran. */
  tests: { results: CaseResults; isStale: boolean } | undefined;
  evidence: PullRequestEvidence | undefined;
}

export async function phaseContent(
  home: RunHome,
  located: LocatedWorkflow,
  phase: WorkflowPhase,
): Promise<PhaseContent> {
  // Taken before the files are read, so that an edit in between makes an approval fail and is never approved unseen.
  const seen = await judgedNow(located, phase, "phase");
  const redactor = runRedactor(readConfig(located.repo), home.env);
  const deliverables = deliverablesOf(phase).map(({ file }) => {
    const text = readWorkflowFile(located, file);
    return { file, text: text === undefined ? null : redactLines(text, redactor).join("\n") };
  });
  const isUnlisted =
    phase === "plan" && readDecisions(readWorkflowFile(located, "plan.md") ?? "").decisions.length === 0;
  const drawn = isUnlisted ? planDecisions(located, await judgedNow(located, phase, "approval")) : [];
  const results = phase === "test" ? readStored(located, RESULTS_FILE, testResultsSchema, REMEDY) : undefined;
  const evidence =
    phase === "pr" ? readStored(located, EVIDENCE_FILE, pullRequestEvidenceSchema, REMEDY) : undefined;
  const isStale =
    located.workflow.status === "active" && results?.outcome !== "running" && results?.code !== seen.code;
  const verbatim = new Set(["status", "scope", "state", "outcome"]);
  return {
    seen,
    deliverables,
    decisions: redactor.text(drawn.map(decisionLines).join("\n")),
    tests: results && { results: redactor.value(results, verbatim), isStale },
    evidence: evidence && redactor.value(evidence, verbatim),
  };
}

let lastChanges: { key: string; diff: string } | undefined;

/** The redacted changes since the workflow's base. A page asks at each step of a run, so the last answer is kept. */
export async function workflowChanges(
  home: RunHome,
  located: LocatedWorkflow,
  seen: ContentDigests,
): Promise<string> {
  const { repo } = located;
  const config = readConfig(repo);
  const base = await findBase(located);
  const key = JSON.stringify([repo.root, base, seen.code, config]);
  if (lastChanges?.key === key) return lastChanges.diff;
  const options = { maxBytes: MAX_DIFF_BYTES, redactor: runRedactor(config, home.env), exclude: CONTEXT_DIR };
  const diff = await diffText(repo, { of: "worktree", from: base }, options);
  // Code that changed meanwhile must not be kept under the digest from before.
  const isSettled = (await judgedNow(located, "dev", "approval")).code === seen.code;
  if (isSettled) lastChanges = { key, diff };
  return diff;
}
