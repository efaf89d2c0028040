export { type ChangedFile, findWeakening, isTestFile, type Weakening } from "../../weakening/index.ts";
export { checkEvidence, type EvidenceSources, pathInTree } from "./evidence.ts";
export { type Evidence, evidenceSchema } from "./evidence-schema.ts";
export { judgeGreen, judgeRed, type RedContext } from "./red-green.ts";
export { judgeTrajectory, OUTSIDE_CAUSES, type OutsideCause, type TrajectoryVerdict } from "./trajectory.ts";
export { readTrajectory } from "./trajectory-file.ts";
export { type Trajectory, trajectorySchema } from "./trajectory-schema.ts";
export { type Triage, triage } from "./triage.ts";
export type { Verdict } from "./verdict.ts";
