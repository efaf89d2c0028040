import type { Access } from "@whytrail/agents";
import {
  chooseAgentPair,
  chooseTurnAgent,
  composePrompt,
  loadRole,
  type Turn,
  takeTurn,
} from "@whytrail/engine";
import type { AgentCopy } from "@whytrail/workspace";
import { AUTHORS } from "../authors/prompts/by-phase.ts";
import { type AskRequest, DIFF_TITLE, type Material } from "../gate.ts";
import { briefingFor } from "./briefing.ts";
import type { WorkScope } from "./scope.ts";

/** A reader gets a copy too, since nothing can keep a `command` agent from writing. */
export function askAgent<T>(scope: WorkScope, name: string, ask: AskRequest<T>): Promise<Turn<T>> {
  return scope.slots((slot) => {
    const copy = scope.copies.named(`reader ${slot}`);
    return turnIn(scope, name, ask, "read", copy, () => scope.copies.take({ lasting: false }));
  });
}

/** A turn in a copy, which holds `tree` at the start of each call. */
export function turnIn<T>(
  scope: WorkScope,
  name: string,
  { role: given, material, reply }: AskRequest<T>,
  access: Access,
  copy: AgentCopy,
  tree: () => Promise<string> | string,
): Promise<Turn<T>> {
  const { run, located, phase } = scope;
  if (located.workflow.manual) throw new Error("No agent is called in a manual workflow.");
  const role = loadRole(run, given);
  return takeTurn(run, name, {
    agent: scope.agent ?? role.agent ?? (access === "read" ? defaultReviewer(scope) : undefined),
    step: role.name,
    access,
    cwd: copy.dir,
    reply,
    async prepare() {
      await copy.reset(await tree());
      if (access === "write" && phase !== "spec" && phase !== "plan") await copy.addDependencies();
    },
    prompt: async () =>
      composePrompt(run.redactor, {
        instructions: `${role.instructions}\n\nThis is the ${phase} phase of a workflow. Its documents are in ${located.folder}/.`,
        briefing: await briefingFor(scope, role.name, material[DIFF_TITLE]),
        material: { "The goal": located.workflow.goal, ...material },
        underReview: access === "read" ? underReview(material, located.folder) : undefined,
        reply: reply.instructions,
      }),
  });
}

/** An agent other than the phase's author, if there is one: a model is slow to fault its own work. */
function defaultReviewer({ run, phase }: WorkScope): string | undefined {
  const { roster } = run;
  if (roster.agents.length < 2 || !roster.agents.some(({ canWrite }) => canWrite)) return undefined;
  const author = chooseTurnAgent(roster, loadRole(run, AUTHORS[phase]).agent, "write").agent;
  return chooseAgentPair(roster, [author, undefined], [author, author])[1];
}

/** The change to the code where there is one, and otherwise the workflow's documents. */
const underReview = (material: Material, folder: string): string[] =>
  material[DIFF_TITLE]
    ? [DIFF_TITLE]
    : Object.keys(material).filter((title) => title.startsWith(`${folder}/`));
