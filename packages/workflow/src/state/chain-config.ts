import { CONFIG_FILE, type ProjectConfig } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { WORKFLOW_PHASES, type WorkflowPhase } from "../schema.ts";
import { GATES, type GateFacts, type GateName } from "./gate-table.ts";

const mistake = (problem: string) =>
  new UserError(`${CONFIG_FILE}: workflow.gates${problem}. Correct the file.`);

/** The phase gate is always there, and last. An L1 plan skips `business-review`, which a status shows. */
export function chainOf(config: ProjectConfig, phase: WorkflowPhase): GateName[] {
  const table = Object.entries(GATES) as [GateName, GateFacts][];
  const known = table.filter(([, { phases }]) => phases.includes(phase)).map(([name]) => name);
  const chains = config.workflow?.gates ?? {};
  if (typeof chains !== "object" || Array.isArray(chains)) throw mistake(" must be an object");
  const lists = new Map<string, unknown>(Object.entries(chains));
  if ([...lists.keys()].some((key) => !WORKFLOW_PHASES.some((name) => name === key))) {
    throw mistake(` may have only the keys ${WORKFLOW_PHASES.join(", ")}`);
  }
  const list = lists.get(phase) ?? known;
  if (!Array.isArray(list) || list.some((name) => !known.includes(name))) {
    throw mistake(`.${phase} must be a list of these names: ${known.join(", ")}`);
  }
  return [...new Set<GateName>(list.filter((name) => name !== "phase")), "phase"];
}
