import type { CommitPlan } from "@whytrail/drafting";
import { tell } from "../output.ts";

const FILES_NAMED = 4;

export function tellAdvice({ split, agent, agentProblem, writer }: CommitPlan): void {
  if (agentProblem) {
    const outcome = writer === "diff" ? "The message is drafted from the diff alone" : "Nothing was inferred";
    tell(`${agent} did not help: ${agentProblem}. ${outcome}.`);
  }
  if (!split) return;
  tell(`Consider a split into several commits: ${split.reasons.join("; ")}.`);
  for (const { name, files } of split.groups.length > 1 ? split.groups : []) {
    const more = files.length > FILES_NAMED ? ` and ${files.length - FILES_NAMED} more` : "";
    tell(`  ${name}: ${files.slice(0, FILES_NAMED).join(", ")}${more}`);
  }
}

export function tellInferred({ inferred, agent }: CommitPlan): void {
  if (inferred.length > 0) tell(`Inferred by ${agent}, and marked as a model's in the entry:`);
  for (const { decision, reason, bug, cause } of inferred) {
    tell(
      `  ${decision ? `Decision: ${decision}` : `Bug: ${bug}`}${reason || cause ? ` (${reason || cause})` : ""}`,
    );
  }
}

export function planJson({ writer, agent, agentProblem, inferred, split }: CommitPlan): object {
  return {
    drafted_by: writer,
    agent: agent ?? null,
    agent_problem: agentProblem ?? null,
    inferred,
    split: split ?? null,
  };
}
