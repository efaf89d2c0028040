import type { DebugInput } from "../input.ts";
import { type Attempt, DEBUG_FORMAT, DEBUG_PHASES, type DebugRecord, type DebugStatus } from "./schema.ts";

/** How a run ends. */
export interface DebugEnding {
  status: Exclude<DebugStatus, "running">;
  summary: string;
}

export function initialRecord({ mode, problem }: DebugInput): DebugRecord {
  return {
    version: DEBUG_FORMAT,
    mode,
    status: "running",
    summary: "",
    problem,
    phases: DEBUG_PHASES.map((phase) => ({ phase, state: "pending", outcome: "" })),
    environment: [],
    hypotheses: [],
    divergence: [],
    attempts: [],
    delivery: { applied: false, files: [] },
    blockers: [],
    turns: [],
  };
}

const NOT_REACHED: Record<DebugEnding["status"], string> = {
  fixed: "Not needed.",
  diagnosed: "Only a diagnosis was made.",
  rethink: "The design is to be rethought first.",
  unsolved: "No hypothesis led to a fix.",
  stopped: "You stopped the run.",
  "flaky-infra": "The code is not at fault.",
  "needs-human": "A person has to decide first.",
  blocked: "The run was blocked.",
};

/** Leaves no phase without an outcome. */
export function finishRecord(record: DebugRecord, { status, summary }: DebugEnding): DebugRecord {
  const phases = record.phases.map((phase) => {
    if (phase.state === "running") return { ...phase, state: "failed" as const, outcome: summary };
    return phase.state === "pending"
      ? { ...phase, state: "skipped" as const, outcome: NOT_REACHED[status] }
      : phase;
  });
  return { ...record, status, summary, phases };
}

export const verifiedAttempt = ({ attempts }: DebugRecord): Attempt | undefined =>
  attempts.find(({ state }) => state === "verified");
