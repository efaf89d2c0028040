import { createHash } from "node:crypto";
import { withoutTicks, withoutTrailingSpace } from "@whytrail/capture";
import { type ProjectConfig, readConfig } from "@whytrail/history";
import { readPlan } from "../deliverables/plan.ts";
import type { Workflow, WorkflowPhase } from "../schema.ts";
import { chainOf } from "./chain-config.ts";
import { codeDigest } from "./code-digest.ts";
import { readWorkflowFile } from "./files.ts";
import { GATES, type GateName } from "./gate-table.ts";
import { isBefore } from "./store.ts";
import type { LocatedWorkflow } from "./types.ts";

/** What can go stale when content changes: a gate's result, or a person's approval. */
export type Judge = GateName | "approval";
export type ContentDigests = Record<string, string>;
export type Digester = (phase: WorkflowPhase, subjects: readonly string[]) => Promise<ContentDigests>;

const PLANNED = [
  "spec.md",
  "plan.md",
  "use-cases.md",
  "non-functional-design.md",
  "e2e-test-plan.md",
  "test-cases.json",
];
const CONTENT: Record<WorkflowPhase, readonly string[]> = {
  spec: ["goal", "spec.md"],
  plan: PLANNED,
  dev: [...PLANNED, "code"],
  test: ["test-cases.json", "code"],
  pr: ["pr.md", "code"],
};

/** The files of the workflow's folder that a phase's results are about. */
export const documentsOf = (phase: WorkflowPhase): string[] =>
  CONTENT[phase].filter((subject) => subject !== "goal" && subject !== "code");

/** The phase gate also covers the list of gates, so that taking a failed gate out of the config does not make a pass. */
function subjectsOf(phase: WorkflowPhase, judge: Judge): readonly string[] {
  if (judge !== "phase") return CONTENT[phase];
  return [...CONTENT[phase], "chain", ...(isBefore(phase, "dev") ? [] : ["commands"])];
}

/** What can still make a result stale. Code may change freely after dev's reviews, and after the workflow's end. */
export function watchedBy(workflow: Workflow, phase: WorkflowPhase, judge: Judge): readonly string[] {
  const subjects = subjectsOf(phase, judge);
  if (workflow.status !== "active")
    return subjects.filter((one) => !["code", "commands", "chain"].includes(one));
  const isPastReview = judge !== "approval" && GATES[judge].needsModel && isBefore(phase, workflow.phase);
  return isPastReview ? subjects.filter((one) => one !== "code") : subjects;
}

/** For one look at a workflow: it reads the code at most once, and only if asked. */
export function digester(
  located: LocatedWorkflow,
  config: ProjectConfig,
  code = once(() => codeDigest(located.repo)),
): Digester {
  const contentOf = async (phase: WorkflowPhase, subject: string): Promise<unknown> => {
    if (subject === "code") return code();
    if (subject === "goal") return located.workflow.goal;
    if (subject === "chain") return [located.workflow.manual, chainOf(config, phase)];
    // Detected commands differ by machine, and the manifests that they come from are code.
    if (subject === "commands")
      return [config.commands?.lint, config.commands?.typecheck, config.commands?.test];
    const saved = readWorkflowFile(located, subject);
    const text = saved && withoutTrailingSpace(saved);
    if (text === undefined || subject !== "plan.md") return text ?? null;
    // A tick marks a task as done, unless it is how the complexity was chosen.
    return [withoutTicks(text), readPlan(text).complexity];
  };
  return async (phase, subjects) => {
    const digests: ContentDigests = {};
    for (const subject of subjects) {
      const content = JSON.stringify(await contentOf(phase, subject));
      digests[subject] = createHash("sha256").update(content).digest("hex").slice(0, 16);
    }
    return digests;
  };
}

export function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

/** Digests of all that a gate would judge now. */
export function judgedNow(
  located: LocatedWorkflow,
  phase: WorkflowPhase,
  judge: Judge,
): Promise<ContentDigests> {
  return digester(located, readConfig(located.repo))(phase, subjectsOf(phase, judge));
}

export const changedSince = (judged: ContentDigests, now: ContentDigests): string[] =>
  Object.keys(now).filter((subject) => judged[subject] !== now[subject]);
