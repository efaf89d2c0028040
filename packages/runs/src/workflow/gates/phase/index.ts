export { EVIDENCE_FILE, type Evidence, evidenceSchema } from "./evidence.ts";
export { phaseGate, precheck } from "./gate.ts";
export { retrospect } from "./retrospect.ts";
