import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Agent, AgentError, type FailureCause, type Roster, type Usage } from "@whytrail/agents";
import {
  type BriefingTopic,
  composePrompt,
  findJson,
  gatherBriefing,
  loadRole,
  type PromptParts,
  type ReplyForm,
  type Role,
  runRedactor,
} from "@whytrail/engine";
import type { Repo } from "@whytrail/git";
import { readConfig } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { fail, type Result, UserError } from "@whytrail/system";

export const DIFF_BYTES = 96 * 1024;

export interface AgentChoice {
  roster: Roster;
  /** Without it: the project's choice for the role, else the user's fallback. */
  name?: string | undefined;
}

/** An agent in a role, with the redactor for all that goes to it and comes back. */
export interface Adviser {
  repo: Repo;
  agent: Agent;
  role: Role;
  redactor: Redactor;
  timeoutMs: number;
}

export type Advice<T> = Result<T, { failure?: FailureCause }>;

export function findAdviser(repo: Repo, given: Role, { roster, name }: AgentChoice): Adviser | undefined {
  const config = readConfig(repo);
  const role = loadRole({ repo, config }, given);
  const named = roster.agents.find((agent) => agent.name === (name ?? role.agent));
  if (name !== undefined && !named) {
    throw new UserError(`There is no agent named ${JSON.stringify(name)}. \`whytrail agents\` lists them.`);
  }
  const agent = named ?? roster.fallback;
  const redactor = runRedactor(config, process.env, roster.keyVariables);
  return agent && { repo, agent, role, redactor, timeoutMs: roster.timeoutMs };
}

interface AdviserQuestion<T> {
  step: string;
  /** Without it, the agent is told nothing of the history. */
  topic?: BriefingTopic;
  material: PromptParts["material"];
  form: ReplyForm<T>;
  /** Told what the call cost, also when it failed. */
  onUsage?(usage: Usage): void;
}

/** These would end the next call in the same way. */
export const FATAL_FAILURES: readonly (FailureCause | undefined)[] = ["not-installed", "auth", "rate-limit"];
export const MAX_FAILURES_IN_A_ROW = 3;

/** Makes one call with no retry, since someone is waiting. A failure is a value; only a cancel rejects. */
export async function askAdviser<T>(
  { repo, agent, role, redactor, timeoutMs }: Adviser,
  { step, topic, material, form, onUsage }: AdviserQuestion<T>,
  signal: AbortSignal | undefined,
): Promise<Advice<T>> {
  const briefing = topic && (await gatherBriefing(repo, topic, redactor)).text;
  const prompt = composePrompt(redactor, {
    instructions: role.instructions,
    briefing,
    material,
    reply: form.instructions,
  });
  signal?.throwIfAborted();
  // The agent runs in an empty folder, so that it sees the redacted diff and not the files.
  const cwd = mkdtempSync(join(tmpdir(), "whytrail-draft-"));
  try {
    const { text, usage } = await agent.call({
      prompt,
      access: "read",
      cwd,
      step,
      schema: form.schema,
      timeoutMs,
      signal,
    });
    onUsage?.(usage);
    const read = form.read({ text: "", ...redactor.value(findJson(text, { prompt, schema: form.schema })) });
    return read.ok
      ? read
      : fail(`${read.isBlocked ? "it is blocked" : "its reply cannot be used"}: ${read.reason}`);
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof AgentError)) throw error;
    onUsage?.(error.usage);
    return { ...fail(redactor.text(error.message).replace(/\.$/, "")), failure: error.failure };
  } finally {
    rmSync(cwd, { recursive: true, force: true, maxRetries: 3 });
  }
}
