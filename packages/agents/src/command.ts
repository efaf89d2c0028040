import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { childEnv, runProcess } from "@whytrail/system";
import * as z from "zod/mini";
import { MAX_REPLY_BYTES, redactedTail, refuseResume, replyTooLarge, timedOut } from "./call-errors.ts";
import { secretsInEnv } from "./keys.ts";
import type { AgentKind } from "./kind.ts";
import { connectProgram } from "./program.ts";
import { AgentError, type AgentReply, type AgentRequest } from "./types.ts";

const MAX_OUTPUT_MB = 64;
const KEPT_STDERR_BYTES = 16 * 1024;

const schema = z.strictObject({
  kind: z.literal("command"),
  argv: z.array(z.string()).check(z.refine(([program]) => Boolean(program), "must begin with a program")),
});

/** Any program: the prompt on stdin, the reply on stdout. */
export const commandKind: AgentKind<z.infer<typeof schema>> = {
  names: ["command"],
  schema,
  connect: (name, { argv: [written = "", ...args] }, env) =>
    connectProgram(written, env, (program) => ({
      name,
      kind: "command",
      canWrite: true,
      call: (request) => callCommand(name, [program, ...args], env, request),
    })),
};

async function callCommand(
  name: string,
  argv: string[],
  env: NodeJS.ProcessEnv,
  request: AgentRequest,
): Promise<AgentReply> {
  refuseResume(name, request);
  const folder = request.schema && mkdtempSync(join(tmpdir(), "whytrail-schema-"));
  try {
    const file = folder && join(folder, "schema.json");
    if (file) writeFileSync(file, JSON.stringify(request.schema));
    const told = { WHYTRAIL_STEP: request.step, WHYTRAIL_ACCESS: request.access, WHYTRAIL_SCHEMA: file };
    return { text: await runAndReadReply(name, argv, { ...childEnv(env), ...told }, request), usage: {} };
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

async function runAndReadReply(
  name: string,
  argv: string[],
  env: NodeJS.ProcessEnv,
  request: AgentRequest,
): Promise<string> {
  const { prompt, cwd, timeoutMs, signal, watcher, onEvent } = request;
  const decoder = new TextDecoder();
  let text = "";
  let bytes = 0;
  let stderr = Buffer.alloc(0);
  const say = (more: string): void => {
    text += more;
    if (more) onEvent?.({ type: "text", text: more });
  };
  const outcome = await runProcess({
    argv,
    cwd,
    env,
    input: prompt,
    timeoutMs,
    maxBytes: MAX_OUTPUT_MB * 1024 * 1024,
    signal,
    watcher,
    onOutput(chunk, stream) {
      if (stream === "stderr") {
        stderr = Buffer.concat([stderr, chunk]).subarray(-KEPT_STDERR_BYTES);
        return;
      }
      bytes += chunk.length;
      if (bytes > MAX_REPLY_BYTES) throw replyTooLarge(name);
      say(decoder.decode(chunk, { stream: true }));
    },
  });
  say(decoder.decode());

  switch (outcome.ending) {
    case "not-found":
      throw new AgentError(
        "not-installed",
        `${name} cannot start: ${argv[0]} or its interpreter is missing.`,
      );
    case "timeout":
      throw timedOut(name, timeoutMs);
    case "flooded":
      throw new AgentError("too-large", `${name} printed more than ${MAX_OUTPUT_MB} MB.`);
    case "exited": {
      if (outcome.exitCode === 0) return text;
      const how = outcome.signal ? `was ended by ${outcome.signal}` : `exited with code ${outcome.exitCode}`;
      const said = redactedTail(
        stderr.toString().trim() || text.slice(-KEPT_STDERR_BYTES),
        secretsInEnv(env),
      );
      throw new AgentError("failed", `${name} ${how}${said ? `: ${said}` : "."}`);
    }
  }
}
