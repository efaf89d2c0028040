export { findWeakening, isTestFile } from "../../weakening/index.ts";
export { checkEvidence, pathInTree } from "./evidence.ts";
export { judgeGreen, judgeRed } from "./red-green.ts";
export { judgeTrajectory } from "./trajectory.ts";
export { readTrajectory } from "./trajectory-file.ts";
export type { Trajectory } from "./trajectory-schema.ts";
export { type FailingFile, failingFiles, triage } from "./triage.ts";
