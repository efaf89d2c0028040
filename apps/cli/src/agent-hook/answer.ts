import { recordUnhookedCommits } from "@whytrail/capture";
import {
  CODING_AGENT_NAMES,
  CODING_AGENTS,
  type HookCall,
  type HookMoment,
  type HookReply,
} from "@whytrail/coding-agents";
import type { HookLimits } from "./limits.ts";
import { commitsByRepository } from "./repositories.ts";
import { withVariables } from "./with-variables.ts";

type Handler = (call: HookCall, limits: HookLimits) => Promise<HookReply | undefined>;

const asContext = (context: string | undefined): HookReply | undefined => (context ? { context } : undefined);

const start: Handler = async (call, limits) =>
  asContext(await (await import("./start.ts")).briefAtStart(call, limits));

const edit =
  (isDone: boolean): Handler =>
  async (call, limits) =>
    asContext(await (await import("./edit/warn.ts")).warnOfEdit(call, isDone, limits));

const HANDLERS: Record<HookMoment, Handler> = {
  start,
  "subagent-start": start,
  "before-edit": edit(false),
  "after-edit": edit(true),
  async "before-shell"(call, limits) {
    const { askBeforeCommit } = await import("./ask/ask.ts");
    const refusal = await askBeforeCommit(await commitsByRepository(call), call.conversation, limits);
    return refusal === undefined ? undefined : { refusal };
  },
  async "after-shell"(call) {
    for (const [repo, steps] of await commitsByRepository(call)) {
      const messages = steps.flatMap((step) => (step.kind === "commit" ? [step.message] : []));
      await recordUnhookedCommits(repo, messages);
    }
    return undefined;
  },
};

const isMoment = (name: string): name is HookMoment => Object.hasOwn(HANDLERS, name);

/** What an agent's hook prints for this payload. Undefined lets the agent go on. */
export async function answerHook(
  agentName: string,
  moment: string,
  payload: unknown,
  limits: HookLimits,
): Promise<object | undefined> {
  const name = CODING_AGENT_NAMES.find((known) => known === agentName);
  if (!name || !isMoment(moment) || process.env.WHYTRAIL === "0") return undefined;
  const { hooks, variables } = CODING_AGENTS[name];
  const call = hooks.read(moment, payload);
  if (!call) return undefined;
  // Notes, quotes and the entry's producer go by the variables that a git hook would inherit from the agent's shell.
  const shell = {
    [variables.marker]:
      process.env[variables.marker] ?? (variables.marker === variables.conversation ? "" : "1"),
    ...(variables.conversation && call.conversation && { [variables.conversation]: call.conversation }),
  };
  const reply = await withVariables(shell, () => HANDLERS[moment](call, limits));
  return reply && hooks.write(moment, reply, payload);
}
