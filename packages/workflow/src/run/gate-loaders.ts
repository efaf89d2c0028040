import type { Gate } from "../gate.ts";
import type { GateName } from "../state/gate-table.ts";

/** Each gate's code is loaded when it runs, since showing a status does not need it. */
export const GATE_LOADERS: Record<GateName, () => Promise<Gate>> = {
  "spec-review": async () => (await import("../gates/review/documents.ts")).specReview,
  "plan-review": async () => (await import("../gates/review/documents.ts")).planReview,
  "business-review": async () => (await import("../gates/review/documents.ts")).businessReview,
  conformance: async () => (await import("../gates/review/code.ts")).conformance,
  "simulated-data": async () => (await import("../gates/review/simulated-data.ts")).simulatedData,
  "review-fix": async () => (await import("../gates/review/review-fix.ts")).reviewFix,
  "test-fix": async () => (await import("../gates/tests/gate.ts")).testFix,
  phase: async () => (await import("../gates/phase/gate.ts")).phaseGate,
};
