import { type AgentDescription, describeAgents, HOW_TO_CONNECT } from "@whytrail/agents";
import { UserError } from "@whytrail/system";
import type { CheckFinding, DoctorCheck } from "./check.ts";

/** It never fails: capture needs no agent. */
export const modelsCheck: DoctorCheck = {
  id: "models",
  title: "Agents for runs",
  run() {
    try {
      return finding(describeAgents());
    } catch (error) {
      if (error instanceof UserError) return { status: "warn", summary: error.message };
      throw error;
    }
  },
};

function finding(agents: AgentDescription[]): CheckFinding {
  const found = agents.filter(({ problem }) => !problem).map(({ name }) => name);
  return {
    status: found.length < agents.length ? "warn" : "ok",
    summary:
      found.length > 0
        ? `Found: ${found.join(", ")}.`
        : "None found. Debates, reviews and debug runs need one.",
    details: agents.map(({ name, kind, target, isFallback, problem }) =>
      problem
        ? `${name} cannot be called: ${problem}`
        : `${name} (${kind}${isFallback ? ", the fallback" : ""}): ${target}`,
    ),
    advice: found.length > 0 ? "`whytrail agents test <name>` makes one real call." : HOW_TO_CONNECT,
  };
}
