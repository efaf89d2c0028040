import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createRedactor } from "@whytrail/redact";
import { UserError } from "@whytrail/system";
import { secretsInEnv } from "./keys.ts";
import { describeAgents, HOW_TO_CONNECT, loadRoster } from "./roster.ts";
import { AgentError, type FailureCause, type Usage } from "./types.ts";

const PROMPT = "This is a connection test. Use no tools, and reply with the single word: ready";

/** Its text is redacted. */
export type AgentTest = { name: string; durationMs: number; usage: Usage } & (
  | { ok: true; reply: string }
  | { ok: false; failure: FailureCause; message: string }
);

/** Makes one real, read-only call, in an empty folder so that nothing of a project is sent. */
export async function testAgent(
  name: string,
  { env = process.env, signal }: { env?: NodeJS.ProcessEnv; signal?: AbortSignal } = {},
): Promise<AgentTest> {
  const { agents, timeoutMs, keyVariables } = loadRoster(env);
  const agent = agents.find((one) => one.name === name);
  if (!agent) throw new UserError(whyMissing(name, env));
  const named = keyVariables.flatMap((variable) => env[variable]?.trim() || []);
  const redactor = createRedactor({ deny: [...named, ...secretsInEnv(env)] });
  const cwd = mkdtempSync(join(tmpdir(), "whytrail-agent-test-"));
  const start = performance.now();
  const timed = () => ({ name, durationMs: Math.round(performance.now() - start) });
  try {
    const prompt = createRedactor().text(PROMPT);
    const { text, usage } = await agent.call({
      prompt,
      access: "read",
      cwd,
      step: "test",
      timeoutMs,
      signal,
    });
    if (!text.trim()) throw new AgentError("failed", `${name} gave an empty reply.`, usage);
    return { ...timed(), usage, ok: true, reply: redactor.text(text.trim()) };
  } catch (error) {
    if (!(error instanceof AgentError)) throw error;
    const { usage, failure, message } = error;
    return { ...timed(), usage, ok: false, failure, message: redactor.text(message) };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

function whyMissing(name: string, env: NodeJS.ProcessEnv): string {
  const all = describeAgents(env);
  const problem = all.find((one) => one.name === name)?.problem;
  if (problem) return `${name} cannot be called: ${problem}.`;
  const hint = all.length > 0 ? `Choose from: ${all.map((one) => one.name).join(", ")}.` : HOW_TO_CONNECT;
  return `There is no agent named ${name}. ${hint}`;
}
