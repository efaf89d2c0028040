import type { WorkflowPhase } from "../schema.ts";
import { SECTIONS, type SectionRule } from "./sections.ts";
import { E2E_TEST_PLAN } from "./templates/e2e-test-plan.ts";
import { NON_FUNCTIONAL_DESIGN } from "./templates/non-functional-design.ts";
import { PLAN } from "./templates/plan.ts";
import { PR } from "./templates/pr.ts";
import { SPEC } from "./templates/spec.ts";
import { TEST_CASES } from "./templates/test-cases.ts";
import { USE_CASES } from "./templates/use-cases.ts";

/** A file of the workflow's folder that a person or an agent writes. */
export interface Deliverable {
  file: string;
  /** What it holds. */
  purpose: string;
  template: string;
  /** The sections that it must have. The template's other headings are advice. */
  sections?: readonly SectionRule[];
}

/** What is wrong with a deliverable, and what to do about it. */
export interface DeliverableProblem {
  text: string;
  line?: number | undefined;
}

/** A file of the workflow's folder, or undefined when there is none. */
export type ReadFile = (file: string) => string | undefined;

const DELIVERABLES: Record<WorkflowPhase, readonly Deliverable[]> = {
  spec: [
    {
      file: "spec.md",
      purpose: "requirements, acceptance criteria and constraints, with nothing left open",
      template: SPEC,
      sections: [SECTIONS.requirements, SECTIONS.criteria, SECTIONS.constraints],
    },
  ],
  plan: [
    {
      file: "plan.md",
      purpose: "the approach, its decisions, the tasks, and the complexity, L1 or L2",
      template: PLAN,
    },
    { file: "use-cases.md", purpose: "the main flows, failures and edge cases", template: USE_CASES },
    {
      file: "non-functional-design.md",
      purpose: "performance, security and reliability",
      template: NON_FUNCTIONAL_DESIGN,
    },
    {
      file: "e2e-test-plan.md",
      purpose: "scenarios that cover every acceptance criterion",
      template: E2E_TEST_PLAN,
    },
    { file: "test-cases.json", purpose: "a command for each scenario", template: TEST_CASES },
  ],
  dev: [],
  test: [],
  pr: [
    {
      file: "pr.md",
      purpose: "the pull request's title and text, from the spec and the branch's decisions",
      template: PR,
      sections: [SECTIONS.summary, SECTIONS.testing],
    },
  ],
};

/** None in dev, which delivers code, or in test, whose results the engine writes. */
export const deliverablesOf = (phase: WorkflowPhase): readonly Deliverable[] => DELIVERABLES[phase];
