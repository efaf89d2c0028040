import { dirname } from "node:path";
import { type AgentScript, type ScriptedReply, shellQuote } from "./agent-script.ts";
import { FEATURE } from "./feature.ts";
import { APPROVING_REVIEWERS } from "./reviews.ts";

/** A reply after writing files, by their paths in the checkout. */
export function writesFiles(files: Record<string, string>): ScriptedReply {
  const lines = Object.entries(files).map(
    ([path, text]) =>
      `mkdir -p ${shellQuote(dirname(path))}; printf %s ${shellQuote(text)} >${shellQuote(path)}`,
  );
  return { sh: lines.join("\n"), text: "Written." };
}

/** The same by their names in the workflow's folder, which the prompt gives. */
export function writesDocuments(files: Record<string, string>): ScriptedReply {
  const enter = `cd "$(sed -n 's/.*Its documents are in \\(.*\\)\\.$/\\1/p' "$PROMPT" | sed -n 1p)" || exit 65`;
  const reply = writesFiles(files);
  return { ...reply, sh: `${enter}\n${reply.sh}` };
}

const { "test/range.test.js": range, ...firstTask } = FEATURE.code;

/**
 * An agent that takes `FEATURE` from its goal to a pull request: `scriptAgents(repo.sandbox, { claude: featureBuildingAgent() })`.
 * `steps` replace its own. The developer is called once for each of the plan's two tasks.
 */
export function featureBuildingAgent(steps: AgentScript = {}): AgentScript {
  const replies = Object.entries(FEATURE.replies).map(([step, reply]) => [step, JSON.stringify(reply)]);
  return {
    ...APPROVING_REVIEWERS,
    ...Object.fromEntries(replies),
    "workflow-spec-author": writesDocuments(FEATURE.deliverables.spec),
    "workflow-planner": writesDocuments(FEATURE.deliverables.plan),
    "workflow-developer": [writesFiles(firstTask), writesFiles({ "test/range.test.js": range })],
    "workflow-pr-author": writesDocuments(FEATURE.deliverables.pr),
    ...steps,
  };
}
