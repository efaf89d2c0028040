import type { Gate } from "../gate.ts";
import type { GateName } from "../state/gate-table.ts";
import { phaseGate } from "./phase/index.ts";
import {
  businessReview,
  conformance,
  planReview,
  reviewFix,
  simulatedData,
  specReview,
} from "./review/index.ts";
import { testFix } from "./tests/index.ts";

/** The code behind each name in the table of gates. */
export const JUDGES: Record<GateName, Gate> = {
  "spec-review": specReview,
  "plan-review": planReview,
  "business-review": businessReview,
  conformance,
  "simulated-data": simulatedData,
  "review-fix": reviewFix,
  "test-fix": testFix,
  phase: phaseGate,
};
