import { WORKFLOW_PHASES, type WorkflowPhase } from "../schema.ts";

export interface GateFacts {
  title: string;
  needsModel: boolean;
  /** The phases whose chain may have it. */
  phases: readonly WorkflowPhase[];
}

/** Every gate, in the order of the default chains. */
export const GATES = {
  "spec-review": { title: "Spec review", needsModel: true, phases: ["spec"] },
  "plan-review": { title: "Plan review", needsModel: true, phases: ["plan"] },
  "business-review": { title: "Business-logic review", needsModel: true, phases: ["plan"] },
  conformance: { title: "Conformance", needsModel: true, phases: ["dev"] },
  "simulated-data": { title: "Simulated data", needsModel: true, phases: ["dev"] },
  "review-fix": { title: "Review and fix", needsModel: true, phases: ["dev"] },
  "test-fix": { title: "Test and fix", needsModel: false, phases: ["test"] },
  phase: { title: "Phase gate", needsModel: false, phases: WORKFLOW_PHASES },
} as const satisfies Record<string, GateFacts>;

export type GateName = keyof typeof GATES;

export const isGateName = (name: string): name is GateName => Object.hasOwn(GATES, name);
