import { DEBUG_PHASES, type DebugPhase } from "@whytrail/debug";
import type { RunStatus } from "@whytrail/engine";
import { type Step, Stepper } from "@/components/run/stepper.tsx";

const NAMES: Record<DebugPhase["phase"], string> = {
  triage: "Triage",
  investigate: "Investigate",
  "root-cause": "Root cause",
  fix: "Fix",
  "hand-off": "Hand off",
};

export function Phases({ phases = [], status }: { phases: DebugPhase[] | undefined; status: RunStatus }) {
  // A phase is stored as running until it ends, whatever became of the run.
  const current = status === "running" || status === "waiting" ? status : "stopped";
  const stored = DEBUG_PHASES.map(
    (name) =>
      phases.find(({ phase }) => phase === name) ?? ({ phase: name, state: "pending", outcome: "" } as const),
  );
  // Between two phases, as when it asks whether to fix, the run stands at the next.
  const at =
    stored.find(({ state }) => state === "running") ?? stored.find(({ state }) => state === "pending");
  const steps = stored.map(
    (one): Step => ({
      name: NAMES[one.phase],
      state: one === at || one.state === "running" ? current : one.state,
      outcome: one.outcome,
    }),
  );
  return (
    <div className="rounded-lg border bg-raised p-4 shadow-xs">
      <Stepper steps={steps} />
    </div>
  );
}
