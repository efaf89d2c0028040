import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { text as readAll } from "node:stream/consumers";
import { promisify } from "node:util";
import { BUILT_CLI } from "@whytrail/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { testUser } from "../fixtures/user.ts";

const KEY = "plainwords";
const sse = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");

const PROTOCOLS = {
  anthropic: {
    path: "/v1/messages",
    key: { "x-api-key": KEY },
    start: sse(
      { type: "message_start", message: { id: "1", usage: { input_tokens: 11 } } },
      { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    ),
    say: (text) => sse({ type: "content_block_delta", index: 0, delta: { type: "text_delta", text } }),
    end: (isCut) =>
      sse(
        { type: "content_block_stop", index: 0 },
        {
          type: "message_delta",
          delta: { stop_reason: isCut ? "max_tokens" : "end_turn" },
          usage: { output_tokens: 7 },
        },
        { type: "message_stop" },
      ),
  },
  google: {
    path: "/v1/models/m:streamGenerateContent?alt=sse",
    key: { "x-goog-api-key": KEY },
    start: "",
    say: (text) => sse({ candidates: [{ content: { role: "model", parts: [{ text }] } }] }),
    end: (isCut) =>
      sse({
        candidates: [{ finishReason: isCut ? "MAX_TOKENS" : "STOP" }],
        usageMetadata: { promptTokenCount: 11, candidatesTokenCount: 7 },
      }),
  },
  "openai-compatible": {
    path: "/v1/chat/completions",
    key: { authorization: `Bearer ${KEY}` },
    start: "",
    say: (content) => sse({ choices: [{ delta: { content } }] }),
    end: (isCut) =>
      `${sse(
        { choices: [{ delta: {}, finish_reason: isCut ? "length" : "stop" }] },
        { choices: [], usage: { prompt_tokens: 11, completion_tokens: 7 } },
      )}data: [DONE]\n\n`,
  },
};

async function mock(provider, answer, settings = { apiKeyEnv: "MODEL_KEY" }) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    requests.push({ url, headers, closed: once(response, "close"), body: await readAll(request) });
    answer(response.setHeader("content-type", "text/event-stream"));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  const agents = { api: { kind: "http", provider, model: "m", baseUrl, ...settings } };
  return { requests, ...testUser({ agents }, { MODEL_KEY: `${KEY}\n` }) };
}

const refuse = (status, message) => (response) =>
  response
    .writeHead(status)
    .end(JSON.stringify({ type: "error", error: { type: "e", code: status, status: "E", message } }));

describe.each(Object.entries(PROTOCOLS))("%s", (provider, { path, key, start, say, end }) => {
  test("sends 300 KB and the schema, and streams the reply with its usage", async () => {
    const { call, requests } = await mock(provider, (response) =>
      response.end(start + say("好") + say(" yes") + end()),
    );
    const [prompt, events] = ["决定 ".repeat(45_000), []];
    const reply = await call({
      prompt,
      schema: { title: "Verdict" },
      onEvent: ({ text }) => events.push(text),
    });
    expect([reply, events]).toEqual([{ text: "好 yes", usage: { input: 11, output: 7 } }, ["好", " yes"]]);
    const [{ url, headers, body }] = requests;
    expect([url, body.includes(prompt), body.includes("Verdict")]).toEqual([path, true, true]);
    expect(headers).toMatchObject(key);
  });

  test.each([
    ["401", refuse(401, `${KEY} is wrong`), "auth", /HTTP 401: \[REDACTED\] is wrong$/],
    ["429", refuse(429, "slow down"), "rate-limit", /HTTP 429: slow down$/],
    ["500", refuse(500, "oops"), "failed", /HTTP 500/],
    ["a long prompt", refuse(400, "prompt is too long"), "too-large", /too long/],
    [
      "a redirect",
      (response) => response.writeHead(307, { location: "/other" }).end(),
      "failed",
      /redirects/,
    ],
    ["the length limit", (response) => response.end(start + say("a") + end(true)), "failed", /length limit/],
    ["a stream with no end", (response) => response.end(start + say("LGTM")), "failed", /broke off|finish/],
    [
      "a broken socket",
      (response) => response.write(start + say("a"), () => response.destroy()),
      "failed",
      /^api/,
    ],
    [
      "a garbled event",
      (response) => response.end(`${start}data: {"a\n\n${say("a")}${end()}`),
      "failed",
      /JSON/,
    ],
    ["a web page", (response) => response.end("<html>"), "failed", /^api/],
  ])("%s fails after one request", async (_, answer, failure, message) => {
    const { call, requests } = await mock(provider, answer);
    await expect(call()).rejects.toMatchObject({
      name: "AgentError",
      failure,
      message: expect.stringMatching(message),
    });
    expect(requests).toHaveLength(1);
  });

  test("a hang meets the deadline", async () => {
    const { call } = await mock(provider, () => {});
    await expect(call({ timeoutMs: 50 })).rejects.toMatchObject({ failure: "timeout" });
  });

  test("cancelling rejects with the reason, and hangs up", async () => {
    const { call, requests } = await mock(provider, (response) => response.write(start + say("a")));
    const stop = new AbortController();
    await expect(call({ signal: stop.signal, onEvent: () => stop.abort("enough") })).rejects.toBe("enough");
    await requests[0].closed;
  });
});

const { say, end } = PROTOCOLS["openai-compatible"];

test.each([
  ["reply", 200, say("x".repeat(500_000))],
  ["error page", 500, "x".repeat(500_000)],
])("an endless %s is refused", async (_, status, piece) => {
  const { call } = await mock("openai-compatible", (response) => {
    response
      .writeHead(status)
      .on("drain", () => response.write(piece))
      .write(piece);
  });
  await expect(call()).rejects.toMatchObject({ failure: "too-large" });
});

test("a local server gets no key, and is never asked to write", async () => {
  const { call, requests } = await mock(
    "openai-compatible",
    (response) => response.end(say("a") + end()),
    {},
  );
  await expect(call({ access: "write" })).rejects.toThrow("cannot edit files");
  await call();
  expect(requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test("the built CLI lists an agent and calls it, through the SDK's own bundle", async () => {
  const { env } = await mock("openai-compatible", (response) => response.end(say("ready") + end()));
  const whytrail = async (...args) =>
    JSON.parse(
      (await promisify(execFile)(process.execPath, [BUILT_CLI, "agents", ...args, "--json"], { env })).stdout,
    );
  expect(await whytrail()).toMatchObject({
    agents: [{ name: "api", available: true, can_write: false }],
    fallback: "api",
  });
  expect(await whytrail("test", "api")).toMatchObject({
    ok: true,
    reply: "ready",
    usage: { input: 11, output: 7 },
  });
});
