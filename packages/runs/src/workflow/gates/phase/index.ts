export { phaseGate, precheck } from "./gate.ts";
export { retrospect } from "./retrospect.ts";
