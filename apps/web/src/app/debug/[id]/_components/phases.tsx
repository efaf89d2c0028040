import type { RunStatus } from "@whytrail/runs";
import { PHASES, type Phase } from "@whytrail/runs/debug";
import { type Step, Stepper } from "@/components/run/stepper.tsx";

const NAMES: Record<Phase["phase"], string> = {
  triage: "Triage",
  investigate: "Investigate",
  "root-cause": "Root cause",
  fix: "Fix",
  "hand-off": "Hand off",
};

export function Phases({ phases = [], status }: { phases: Phase[] | undefined; status: RunStatus }) {
  // A phase is stored as running until it ends, whatever became of the run.
  const current = status === "running" || status === "waiting" ? status : "stopped";
  const steps = PHASES.map((name, at): Step => {
    const { state, outcome } = phases.find(({ phase }) => phase === name) ?? {
      state: at === 0 ? "running" : "pending",
      outcome: "",
    };
    return { name: NAMES[name], state: state === "running" ? current : state, outcome };
  });
  return (
    <div className="rounded-lg border bg-raised p-4 shadow-xs">
      <Stepper steps={steps} />
    </div>
  );
}
