import type { Access } from "@whytrail/agents";
import type { Redacted } from "@whytrail/redact";
import { fail } from "@whytrail/system";
import type { Reading, ReplyForm } from "../reply/forms.ts";
import type { AgentCall, CallOutcome, Run } from "../types.ts";
import { addUsage, NO_USAGE } from "../usage.ts";
import { chooseTurnAgent } from "./choose-agent.ts";
import { REQUIRED_RETRY_ATTEMPTS, type TurnFacts } from "./turn-facts.ts";

/** An agent whose server asks for a longer wait is not called again in that turn. */
const MAX_RETRY_AFTER_MS = 120_000;

export interface TurnRequest<T> {
  /** The agent to ask. Without one, the user's default agent is asked, and is not reported as a stand-in. */
  agent: string | undefined;
  step: string;
  access: Access;
  cwd?: string | undefined;
  /** The whole prompt, for a fresh conversation. It is built only if a call has to be made. */
  prompt(): Promise<Redacted<string>> | Redacted<string>;
  reply: ReplyForm<T>;
  /** An earlier turn's conversation, with a prompt that relies on it. Where it is lost, `prompt` is used. */
  resume?: { agent: string; conversation: string; prompt(): Redacted<string> } | undefined;
  /** Called before each call that is really made, such as to undo the edits of one that failed. */
  prepare?: (() => Promise<void>) | undefined;
}

export type Turn<T> = TurnFacts & Reading<T>;

/**
 * Gets one usable reply: three tries, then one by the fallback agent. A reply that cannot be read is a failed try, and
 * a blocked one ends the turn.
 */
export async function takeTurn<T>(run: Run, name: string, request: TurnRequest<T>): Promise<Turn<T>> {
  const choose = () => chooseTurnAgent(run.roster, request.agent, request.access);
  const chosen = await run.step(`${name}/cast`, choose, { verbatim: true });
  let { standIns } = chosen;
  const facts: TurnFacts = { agent: chosen.agent, attempts: 0, text: "", usage: NO_USAGE, duration_ms: 0 };
  let { resume } = request;
  let problem: string | undefined;
  const failures: string[] = [];
  let waitMs = 0;
  const substitute = (wanted: string, reason: string, agent: string): void => {
    Object.assign(facts, { agent, substituted: facts.substituted ?? { wanted, reason }, attempts: 0 });
  };
  if (chosen.lacking && request.agent) substitute(request.agent, chosen.lacking, chosen.agent);

  for (let call = 1; ; call++) {
    const key = `${name}/${call}`;
    const kept = resume?.agent === facts.agent ? resume : undefined;
    const outcome = await tryOnce(run, key, facts, { ...request, resume: kept }, problem, {
      ...(failures.length > 0 && { failures: [...failures] }),
      waitMs,
    });
    waitMs = 0;
    facts.usage = addUsage(facts.usage, outcome.usage);
    facts.duration_ms += outcome.duration_ms;
    // A reply that could not be read is in that conversation now, so a further try starts afresh.
    if (outcome.ok || outcome.failure === "lost-conversation") resume = undefined;
    if (!outcome.ok && outcome.failure === "lost-conversation" && kept) continue;
    if (!outcome.ok && outcome.failure === "not-installed" && !facts.degraded) {
      standIns = standIns.filter((standIn) => standIn !== facts.agent);
      if (standIns[0]) {
        substitute(facts.agent, outcome.reason, standIns[0]);
        continue;
      }
    }
    facts.attempts++;
    const read: Reading<T> = outcome.ok ? request.reply.read(outcome.reply) : fail(outcome.reason);
    facts.text = outcome.ok ? outcome.reply.text : "";
    if (read.ok) {
      return {
        ...facts,
        conversation: outcome.ok ? outcome.conversation : undefined,
        resumed: Boolean(kept),
        ok: true,
        value: read.value,
      };
    }
    const cause = read.reason;
    if (read.isBlocked) {
      const reason = `${facts.agent} is blocked: ${cause}`;
      run.say(`At ${request.step}, ${reason}`);
      return { ...facts, ok: false, reason, isBlocked: true };
    }
    problem = outcome.ok ? cause : undefined;
    const reason = outcome.ok ? `The reply could not be used: ${cause}` : cause;
    failures.push(reason);
    run.say(`${facts.agent} failed at ${request.step} (try ${facts.attempts}): ${reason}`);
    const asked = (!outcome.ok && outcome.retry_after_ms) || 0;
    const waitIsTooLong = asked > MAX_RETRY_AFTER_MS;
    const [failed, fallback = failed] = [facts.agent, standIns[0]];
    if (facts.degraded || (waitIsTooLong && fallback === failed)) return { ...facts, ok: false, reason };
    if (waitIsTooLong || facts.attempts === REQUIRED_RETRY_ATTEMPTS) {
      facts.degraded = { attempts: facts.attempts, reason, agent: failed };
      facts.agent = fallback;
    }
    waitMs = facts.agent === failed ? Math.max(asked, facts.degraded ? 0 : run.roster.retryDelayMs) : 0;
  }
}

async function tryOnce<T>(
  run: Run,
  key: string,
  { agent }: TurnFacts,
  { step, access, cwd, reply, resume, ...request }: TurnRequest<T>,
  problem: string | undefined,
  retry: Pick<AgentCall, "failures" | "waitMs">,
): Promise<CallOutcome> {
  const call = {
    agent,
    step,
    access,
    cwd,
    schema: reply.schema,
    resume: resume?.conversation,
    ...retry,
  };
  if (run.recall(key)) return run.call(key, { ...call, prompt: run.redactor.text("") });
  await request.prepare?.();
  const prompt = resume ? resume.prompt() : await request.prompt();
  const hint =
    problem && `\n\nAn earlier reply to this could not be used: ${problem}\nKeep to the form above.`;
  const earlier = resume && request.prompt;
  return run.call(key, { ...call, earlier, prompt: hint ? run.redactor.text(prompt + hint) : prompt });
}
