import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { childEnv, type ProcessOutcome, runProcess } from "@whytrail/system";
import { AgentError, type AgentReply, type AgentRequest } from "../types.ts";
import { readConversation, usageSince, writeConversation } from "./conversation.ts";
import type { CliDefinition } from "./definition.ts";
import type { CliLaunch, Dialect } from "./dialect.ts";
import { findFailure, MAX_OUTPUT_MB } from "./find-failure.ts";
import { lineSplitter } from "./lines.ts";
import { Transcript } from "./transcript.ts";

export interface CliContext {
  env: NodeJS.ProcessEnv;
  /** An absolute path. */
  program: string;
}

interface Cli extends CliContext {
  name: string;
  definition: CliDefinition;
  dialect: Dialect;
}

/** gemini repeats the prompt in one line, and claude each file that it reads. */
const MAX_EVENT_CHARS = 8 * 1024 * 1024;
const MAX_STDERR_LINE_CHARS = 16 * 1024;

export async function callCli(cli: Cli, request: AgentRequest): Promise<AgentReply> {
  const { name, dialect, definition } = cli;
  const { access, cwd, prompt, schema } = request;
  request.signal?.throwIfAborted();
  const earlier = request.resume === undefined ? undefined : readConversation(request.resume);
  if (request.resume !== undefined && !earlier) {
    throw new AgentError("lost-conversation", `The conversation to resume is not one of ${name}'s.`);
  }
  const folder = mkdtempSync(join(tmpdir(), "whytrail-agent-"));
  const file = (fileName: string, content: string) => {
    writeFileSync(join(folder, fileName), content);
    return join(folder, fileName);
  };
  try {
    const env = childEnv(cli.env);
    const launch = await dialect.launch({
      definition,
      access,
      cwd,
      checkout: request.checkout,
      env,
      prompt,
      schema,
      resume: earlier?.id,
      file,
    });
    request.signal?.throwIfAborted();
    if (launch.input.length > (dialect.promptLimit ?? Number.POSITIVE_INFINITY)) {
      const sizes = `${launch.input.length} characters, and ${name} takes ${dialect.promptLimit}`;
      throw new AgentError("too-large", `The prompt has ${sizes}. Give it less, or use another agent.`);
    }
    const transcript = new Transcript(dialect, earlier?.id, request.onEvent);
    const outcome = await runLaunch(cli.program, launch, env, request, transcript);
    const usage = usageSince(transcript.usage, earlier?.totals);
    const failure = findFailure(transcript, outcome, { ...cli, timeoutMs: request.timeoutMs });
    if (failure) throw new AgentError(failure.cause, failure.message, usage);
    const text = transcript.reply ?? "";
    const conversation = writeConversation(transcript.id, transcript.usage, dialect.cumulative);
    return { text: launch.restore?.(text) ?? text, usage, conversation };
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Runs the CLI. Undefined when it was stopped early, because its output showed that the call had failed. */
async function runLaunch(
  program: string,
  launch: CliLaunch,
  env: NodeJS.ProcessEnv,
  { cwd, timeoutMs, signal, watcher }: AgentRequest,
  transcript: Transcript,
): Promise<ProcessOutcome | undefined> {
  const lines = {
    stdout: lineSplitter(MAX_EVENT_CHARS, (line) => transcript.readStdout(line)),
    stderr: lineSplitter(MAX_STDERR_LINE_CHARS, (line) => transcript.readStderr(line)),
  };
  const stop = new AbortController();
  const cancel = () => stop.abort();
  signal?.addEventListener("abort", cancel);
  try {
    const outcome = await runProcess({
      argv: [program, ...launch.args],
      cwd,
      env: { ...env, ...launch.env, NO_COLOR: "1" },
      input: launch.input,
      timeoutMs,
      maxBytes: MAX_OUTPUT_MB * 1024 * 1024,
      signal: stop.signal,
      watcher,
      onOutput(chunk, stream) {
        lines[stream].write(chunk);
        if (transcript.hopeless) stop.abort();
      },
    });
    lines.stdout.end();
    lines.stderr.end();
    return outcome;
  } catch (error) {
    signal?.throwIfAborted();
    if (transcript.hopeless) return undefined;
    throw error;
  } finally {
    signal?.removeEventListener("abort", cancel);
  }
}
