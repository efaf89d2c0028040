import { setTimeout as sleep } from "node:timers/promises";
import { AgentError } from "@whytrail/agents";
import { whyUnexamined } from "../reply/examined.ts";
import { findJson } from "../reply/find-json.ts";
import type { AgentCall, CallOutcome, Reply, Run } from "../types.ts";
import { toRunUsage } from "../usage.ts";
import type { RunJournal } from "../worker/journal.ts";
import { showCall } from "./live-view.ts";

/** Calls an agent. Its failure is a value, and everything in the outcome is redacted. */
export async function callAgent(
  run: Run,
  journal: RunJournal,
  name: string,
  call: AgentCall,
): Promise<CallOutcome> {
  const { agent: agentName, step, access, schema, resume } = call;
  const { redactor, roster, signal, watcher } = run;
  const start = performance.now() + (call.waitMs ?? 0);
  const ended = () => ({ agent: agentName, duration_ms: Math.max(0, Math.round(performance.now() - start)) });
  const live = showCall(journal, redactor, { name, agent: agentName, step, failures: call.failures });
  try {
    if (call.waitMs) await sleep(call.waitMs, undefined, { signal });
    const agent = roster.agents.find((candidate) => candidate.name === agentName);
    if (!agent) throw new AgentError("not-installed", `${agentName} is not installed.`);
    const request = {
      prompt: call.prompt,
      cwd: call.cwd ?? run.cwd,
      checkout: run.cwd,
      step,
      access,
      schema,
      resume,
    };
    const control = { timeoutMs: roster.timeoutMs, signal, watcher, onEvent: live.onEvent };
    const { text, usage, conversation } = await agent.call({ ...request, ...control });
    // Parsed first, since a mark in the text could take a closing quote along.
    const found = redactor.value(schema ? findJson(text, { prompt: call.prompt, schema }) : {});
    const reply: Reply = { text: redactor.text(text), ...found };
    if (found.json && Object.hasOwn(Object(schema?.properties), "examined")) {
      const given = `${(await call.earlier?.()) ?? ""}\n${call.prompt}`;
      reply.unexamined = [found.json, ...(found.others ?? [])].map(
        (json) => whyUnexamined(json, given, request.cwd) ?? null,
      );
    }
    return { ...ended(), ok: true, reply, conversation, usage: toRunUsage(usage) };
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof AgentError)) throw error;
    const { failure, message, usage, retryAfterMs: retry_after_ms } = error;
    return {
      ...ended(),
      ok: false,
      failure,
      reason: redactor.text(message),
      usage: toRunUsage(usage),
      retry_after_ms,
    };
  } finally {
    live.end();
  }
}
