import type { Gate } from "../gate.ts";
import { PHASES, type Phase } from "../schema.ts";

export interface GateFacts {
  title: string;
  needsModel: boolean;
  /** The phases whose chain may have it. */
  phases: readonly Phase[];
  /** Its code, which showing a status does not need. */
  load(): Promise<Gate>;
}

/** Every gate, in the order of the default chains. */
// biome-ignore format: a row each
export const GATES = {
  "spec-review": { title: "Spec review", needsModel: true, phases: ["spec"], load: async () => (await import("../gates/review/documents.ts")).specReview },
  "plan-review": { title: "Plan review", needsModel: true, phases: ["plan"], load: async () => (await import("../gates/review/documents.ts")).planReview },
  "business-review": { title: "Business-logic review", needsModel: true, phases: ["plan"], load: async () => (await import("../gates/review/documents.ts")).businessReview },
  conformance: { title: "Conformance", needsModel: true, phases: ["dev"], load: async () => (await import("../gates/review/code.ts")).conformance },
  "simulated-data": { title: "Simulated data", needsModel: true, phases: ["dev"], load: async () => (await import("../gates/review/simulated-data.ts")).simulatedData },
  "review-fix": { title: "Review and fix", needsModel: true, phases: ["dev"], load: async () => (await import("../gates/review/review-fix.ts")).reviewFix },
  "test-fix": { title: "Test and fix", needsModel: false, phases: ["test"], load: async () => (await import("../gates/tests/gate.ts")).testFix },
  phase: { title: "Phase gate", needsModel: false, phases: PHASES, load: async () => (await import("../gates/phase/gate.ts")).phaseGate },
} as const satisfies Record<string, GateFacts>;

export type GateName = keyof typeof GATES;

export const isGateName = (name: string): name is GateName => Object.hasOwn(GATES, name);
