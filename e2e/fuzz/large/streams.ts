import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { Readable } from "node:stream";
import { loadRoster } from "@whytrail/agents";
import { createRedactor } from "@whytrail/redact";
import type { TestRepo } from "@whytrail/testing";
import { redactRecordStream, redactTextStream } from "../../../apps/cli/src/redact-stream/filter.ts";
import { executeCommand } from "../../../packages/workspace/src/commands/execute.ts";
import { inRepo, KB, type Limit, list, MB, thrown } from "./limit.ts";

const redactor = createRedactor();
const printing = (size: number): string => `yes ${"a".repeat(999)} | head -c ${size}`;

const filtered = (filter: typeof redactTextStream) => (size: number) =>
  thrown(async () => {
    const pipeful = Buffer.alloc(64 * KB, "a ");
    const chunks = list(Math.ceil(size / pipeful.length), (at) =>
      pipeful.subarray(0, size - at * pipeful.length),
    );
    let written = 0;
    for await (const piece of filter(Readable.from(chunks), redactor)) written += piece.length;
    if (written !== size) throw new Error(`${written} bytes came out.`);
  });

/** Calls the one agent of a user whose PATH leads to no other. */
function call(project: TestRepo, agent: object, expected: (reply: string) => boolean) {
  project.write({ "config/whytrail/config.json": JSON.stringify({ agents: { mine: agent } }) });
  const env = { ...project.sandbox.env, XDG_CONFIG_HOME: join(project.dir, "config") };
  return thrown(async () => {
    const request = { prompt: redactor.text("Hi"), cwd: project.dir, step: "a", timeoutMs: 120_000 };
    const mine = loadRoster(env).agents.find(({ name }) => name === "mine");
    const reply = await mine?.call({ ...request, access: "read" });
    if (!reply || !expected(reply.text)) throw new Error("The reply is not whole.");
  });
}

const program = (script: string) => ({ kind: "command", argv: ["sh", "-c", script] });

function claude(size: number, project: TestRepo) {
  const recorded = new URL("../../../packages/agents/src/cli/fixtures/claude-reply.jsonl", import.meta.url);
  const events = `\n${readFileSync(recorded, "utf8")}`;
  const path = join(project.dir, "replay");
  project.write({ events });
  const script = `#!/bin/sh\n${printing(size - Buffer.byteLength(events))}\ncat events\n`;
  writeFileSync(path, script, { mode: 0o755 });
  return call(project, { kind: "claude", path }, (reply) => reply === "Done.");
}

/** A mock model whose reply has `replied` bytes, in a stream that comments pad to `streamed`. */
async function served(project: TestRepo, replied: number, streamed = 0) {
  const event = (choice: object): string => `data: ${JSON.stringify({ choices: [choice] })}\n\n`;
  const said = list(Math.ceil(replied / KB), (at) =>
    event({ delta: { content: "a".repeat(Math.min(KB, replied - at * KB)) } }),
  );
  const events = `\n\n${said.join("")}${event({ delta: {}, finish_reason: "stop" })}data: [DONE]\n\n`;
  const body = events.padStart(streamed, `:${"a".repeat(998)}\n`);
  const server = createServer((_, response) =>
    response.setHeader("content-type", "text/event-stream").end(body),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const agent = { kind: "http", provider: "openai-compatible", model: "m", baseUrl };
  return call(project, agent, (reply) => reply.length === replied).finally(() =>
    server.close().closeAllConnections(),
  );
}

async function command(size: number, { dir, sandbox: { env } }: TestRepo) {
  const setting = { redactor, home: { env }, roster: { keyVariables: [] } };
  const { passed, problem } = await executeCommand(setting, printing(size), { cwd: dir });
  return !passed && (problem ?? "It failed.");
}

export const STREAMS: Limit[] = [
  ["a line to redact", 128 * MB, filtered(redactTextStream), "a line of over 128 MB"],
  ["a record to redact", 128 * MB, filtered(redactRecordStream), "a record of over 128 MB"],
  [
    "a program's reply",
    4 * MB,
    inRepo((size, project) => call(project, program(printing(size)), (reply) => reply.length === size)),
    "more than 4 MB",
  ],
  [
    "a program's output",
    64 * MB,
    inRepo((size, project) =>
      call(project, program(`${printing(size - 1)} >&2; printf a`), (reply) => reply === "a"),
    ),
    "more than 64 MB",
  ],
  ["an agent CLI's output", 64 * MB, inRepo(claude), "more than 64 MB"],
  ["a server's reply", 4 * MB, inRepo((size, project) => served(project, size)), "more than 4 MB"],
  ["a server's stream", 32 * MB, inRepo((size, project) => served(project, 1, size)), "more than 32 MB"],
  ["a command's output", 64 * MB, inRepo(command), "64 MB"],
];
