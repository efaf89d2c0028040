import type { GateResult, GateState, Workflow, WorkflowPhase } from "../schema.ts";
import { GATES, type GateName } from "../state/gate-table.ts";
import { objectionsIn } from "../state/objections.ts";
import type { Blocker, GateStatus, PhaseStatus } from "../state/types.ts";

const SUBJECTS: Record<string, string> = {
  goal: "the goal",
  code: "the code",
  chain: "the chain of gates",
  commands: "the project's commands",
};

export const isCleared = ({ state }: { state: GateState }): boolean =>
  state === "passed" || state === "waived";

/** A stale failure hides its findings, except for a model's must-fix ones, which the next review has to check. */
export function gateStatus(name: GateName, result?: GateResult, changed: string[] = []): GateStatus {
  const { title, needsModel } = GATES[name];
  const isStale = changed.length > 0;
  const what = changed.map((subject) => SUBJECTS[subject] ?? subject).join(", ");
  const since =
    result?.status === "waived" ? "was waived" : result?.approved ? "was approved" : result?.status;
  const isOutdated = isStale && result?.status === "failed";
  return {
    name,
    title,
    needs_model: needsModel,
    state: !result ? "pending" : isStale ? "stale" : result.status,
    reason: isStale ? `Changed since it ${since}: ${what}.` : (result?.reason ?? ""),
    findings: isOutdated ? objectionsIn(name, result) : (result?.findings ?? []),
    rounds: result?.rounds ?? [],
    at: result?.at ?? null,
    by: result?.by ?? [],
    approved: result?.approved === true,
    changed,
  };
}

export function chainState(gates: readonly Pick<GateStatus, "state">[]): GateState {
  const worstFirst = ["running", "failed", "stale", "pending", "waived", "passed"] as const;
  return worstFirst.find((state) => gates.some((gate) => gate.state === state)) ?? "pending";
}

/** What keeps the workflow from leaving, or having left, this phase. */
export function blockersOf({ name: phase, gates, approval }: PhaseStatus, manual: boolean): Blocker[] {
  const blockers = gates
    .filter((gate) => !isCleared(gate))
    .map(({ name, title, needs_model, state, reason }): Blocker => {
      const byPerson = manual && needs_model;
      const pending = byPerson ? "needs your approval" : "has not run";
      const how = state === "pending" ? pending : state === "failed" ? "failed" : `is ${state}`;
      const text = `${title} (${phase}) ${how}. ${reason}`.trim();
      return { phase, gate: name, reason: text, action: byPerson ? "approve" : "gate" };
    });
  if (approval && approval.state !== "approved" && phase !== "pr") {
    const how = approval.state === "stale" ? "has changed since it was approved" : "has not been approved";
    blockers.push({ phase, gate: null, reason: `The ${phase} ${how}.`, action: "approve" });
  }
  // The checks come first, since they say what is missing.
  return blockers.sort((a, b) => Number(a.action === "approve") - Number(b.action === "approve"));
}

export function nextCommand(
  { id, manual, phase, status }: Workflow,
  first: Blocker | undefined,
): string | null {
  if (status !== "active" || first?.action === "wait" || first?.action === "repair") return null;
  const command = (verb: string, at: WorkflowPhase = phase) =>
    `whytrail workflow ${verb} ${id}${at === phase ? "" : ` --phase ${at}`}`;
  if (first?.action === "approve") return command("approve", first.phase);
  // The test chain reruns dev's phase gate, once its cases pass.
  const isLeftToTest = phase === "test" && first?.phase === "dev" && first.gate === "phase";
  const at = !first || isLeftToTest ? phase : first.phase;
  if (!manual && at === phase) return command("run");
  return first ? command("gate", at) : command("next");
}
