import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createSandbox } from "@whytrail/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLI_KINDS } from "./definition.ts";
import { cliAgent } from "./kind.ts";

const ID = "11111111-2222-4333-8444-555555555555";
const conversation = (id, totals = {}) => JSON.stringify({ v: 1, id, totals });
/** What the pinned CLIs printed against a mock model. */
const recorded = (name) => readFileSync(join(import.meta.dirname, "fixtures", `${name}.jsonl`), "utf8");
const idIn = (lines) => /"(?:session|thread)_id":"([^"]+)"/.exec(lines)[1];

/** A program that prints `stdout`, then runs `ending`. */
function replay(kind, stdout, ending = "") {
  const { dir, env, remove } = createSandbox();
  onTestFinished(remove);
  const program = join(dir, "cli");
  writeFileSync(join(dir, "stdout"), stdout);
  writeFileSync(program, `#!/bin/sh\n: > started\ncat stdout\n${ending}\n`, { mode: 0o755 });
  const agent = cliAgent(kind, { kind }, { env, program });
  const call = (request = {}) =>
    agent.call({ prompt: "Hi", access: "read", cwd: dir, step: "test", timeoutMs: 50_000, ...request });
  return { call, started: () => existsSync(join(dir, "started")) };
}

describe.each(CLI_KINDS)("%s", (kind) => {
  const lines = recorded(`${kind}-reply`);

  test("reads a recorded reply, among CRLF, stray text and unknown events", async () => {
    const noise = 'Loading…\n{"type":"constructor"}\n{"type":"new","text":"no"}\n{broken\nnull\n';
    const events = [];
    const { call } = replay(kind, `${noise}${lines}`.trimEnd().replaceAll("\n", "\r\n"));
    const reply = await call({ onEvent: (event) => events.push(event) });
    expect(reply).toMatchObject({ text: "Done.", usage: { input: 200, output: 14 } });
    expect(JSON.parse(reply.conversation)).toMatchObject({ v: 1, id: idIn(lines) });
    expect(events.map((event) => event.text ?? "").join("")).toBe("Looking.\n\nDone.");
    expect(events.filter((event) => event.type === "tool")).toMatchObject([
      { detail: expect.stringContaining("/repo/app.txt") },
    ]);
  });

  test("reads a recorded 401", async () => {
    const { call } = replay(kind, recorded(`${kind}-401`), kind === "gemini" ? "exit 145" : "exit 1");
    await expect(call()).rejects.toMatchObject({
      failure: "auth",
      message: expect.stringContaining("says no"),
    });
  });

  test("takes no reply from output that stops before its last event, even with exit 0", async () => {
    const cut = lines.slice(0, lines.search(/^.*"type":"(result|turn\.completed)"/m));
    await expect(replay(kind, cut).call()).rejects.toMatchObject({ failure: "failed" });
  });

  test("stops it when it begins a new conversation in place of the one to resume", async () => {
    const reply = replay(kind, lines, "exec sleep 600").call({ resume: conversation(ID) });
    await expect(reply).rejects.toMatchObject({ failure: "lost-conversation" });
  });
});

test("a failed call still reports what it cost", async () => {
  const { call } = replay("codex", recorded("codex-reply"), "echo 'Error: disk full' >&2; exit 3");
  await expect(call()).rejects.toMatchObject({
    message: "codex failed. (Exit code 3. Error: disk full)",
    usage: { input: 200, output: 14 },
  });
});

test("a resumed call's usage leaves out the earlier calls", async () => {
  const lines = recorded("codex-reply");
  const reply = await replay("codex", lines).call({
    resume: conversation(idIn(lines), { input: 150, output: 4 }),
  });
  expect(reply.usage).toEqual({ input: 50, output: 10 });
  expect(reply.conversation).toBe(conversation(idIn(lines), { input: 200, output: 14 }));
});

test.each(["", "--last", conversation("--last"), conversation("latest"), conversation(`${ID} -y`)])(
  "never hands %j to a CLI as a conversation",
  async (resume) => {
    const { call, started } = replay("codex", "");
    await expect(call({ resume })).rejects.toMatchObject({ failure: "lost-conversation" });
    expect(started()).toBe(false);
  },
);

test("refuses a prompt past codex's limit without starting it", async () => {
  const { call, started } = replay("codex", "");
  await expect(call({ prompt: "x".repeat(1_048_576) })).rejects.toMatchObject({ failure: "too-large" });
  expect(started()).toBe(false);
});

test("stops gemini when it starts to retry", async () => {
  const ending = "echo 'Attempt 1 failed with status 429. Retrying with backoff...' >&2; exec sleep 600";
  await expect(replay("gemini", "", ending).call()).rejects.toMatchObject({ failure: "rate-limit" });
});

test("lets codex reconnect", async () => {
  const error = '{"type":"error","message":"Reconnecting... 1/5 (stream disconnected)"}\n';
  expect((await replay("codex", error + recorded("codex-reply")).call()).text).toBe("Done.");
});

test("a program that has gone is not installed", async () => {
  const agent = cliAgent(
    "claude",
    { kind: "claude" },
    { env: {}, program: join(import.meta.dirname, "gone") },
  );
  const reply = agent.call({ prompt: "Hi", access: "read", cwd: ".", step: "test", timeoutMs: 50_000 });
  await expect(reply).rejects.toMatchObject({ failure: "not-installed" });
});
