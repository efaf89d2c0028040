import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { text as readAll } from "node:stream/consumers";
import { promisify } from "node:util";
import { BUILT_CLI } from "@whytrail/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { testUser } from "../fixtures/user.ts";
import { retryAfterMs } from "./errors.ts";
import { routeTo } from "./proxy.ts";
import { streamModel } from "./sdk.ts";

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
    end: (isCut, usage) =>
      `${sse(
        { choices: [{ delta: {}, finish_reason: isCut ? "length" : "stop" }] },
        { choices: [], usage: { prompt_tokens: 11, completion_tokens: 7, ...usage } },
      )}data: [DONE]\n\n`,
  },
};

async function mock(provider, answer, settings = { apiKeyEnv: "MODEL_KEY" }, variables = {}) {
  const { requests, port } = await listen(answer);
  const agents = {
    api: { kind: "http", provider, model: "m", baseUrl: `http://127.0.0.1:${port}/v1`, ...settings },
  };
  return { requests, ...testUser({ agents }, { MODEL_KEY: `${KEY}\n`, ...variables }) };
}

async function listen(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    requests.push({ url, headers, closed: once(response, "close"), body: await readAll(request) });
    answer(response.setHeader("content-type", "text/event-stream"), requests.at(-1));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { requests, server, port: server.address().port };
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

  test("passes on how long the server asks to wait", async () => {
    const { call } = await mock(provider, (response) =>
      refuse(429, "later")(response.setHeader("Retry-After", "7")),
    );
    await expect(call()).rejects.toMatchObject({
      retryAfterMs: 7000,
      message: expect.stringContaining("wait of 7 s"),
    });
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

test.each([
  [{ "retry-after": "1.5" }, 1500],
  [{ "retry-after": "9", "retry-after-ms": "20" }, 20],
  [{ "retry-after": "Thu, 01 Jan 1970 00:00:30 GMT" }, 20_000],
  [{ "retry-after": "Thu Jan  1 00:00:30 1970" }, 20_000],
  [{ "retry-after": "Sun, 06 Nov 1994 08:49:37 GMT", date: "Sun, 06 Nov 1994 08:49:30 GMT" }, 7000],
  [{ "retry-after": "Thu, 01 Jan 1970 00:00:01 GMT" }, 0],
  [{ "retry-after": "-5" }, undefined],
  [{ "retry-after": "Soon" }, undefined],
  [{}, undefined],
])("%o asks for a wait of %s ms", (headers, wait) => expect(retryAfterMs(headers, 10_000)).toBe(wait));

const PROSE = "The worker takes one job from the table, and marks it. ".repeat(400);
const cached = (prompt_tokens, cached_tokens) => ({
  prompt_tokens,
  prompt_tokens_details: { cached_tokens },
});

test.each([
  ["half of the prompt", PROSE, { prompt_tokens: 2600 }, true],
  ["half, from its cache", PROSE, cached(2600, 2599), true],
  ["a part of a Chinese prompt", "任务保存在数据库里。".repeat(2000), { prompt_tokens: 2050 }, true],
  ["all of it", PROSE, { prompt_tokens: 5200 }, false],
  ["all, with the cached part counted apart", PROSE, cached(300, 4900), false],
  [
    "rules and indentation",
    `${" ".repeat(60)}${"-".repeat(60)}\n`.repeat(500),
    { prompt_tokens: 1100 },
    false,
  ],
  ["long words", " internationalization".repeat(1000), { prompt_tokens: 1020 }, false],
  ["an amount that it does not count", PROSE, { prompt_tokens: 0 }, false],
])("a server that read %s", async (_, prompt, usage, isCut) => {
  const { call } = await mock("openai-compatible", (response) =>
    response.end(say("LGTM") + end(false, usage)),
  );
  expect(await call({ prompt }).catch((error) => error)).toMatchObject(
    isCut ? { failure: "too-large", message: expect.stringContaining("cut the prompt") } : { text: "LGTM" },
  );
});

const limitsIn = (requests) => requests.map(({ body }) => body.match(/"max_\w+":\d+/g).join());

test("the limit gets its new name when a server asks for that", async () => {
  const words =
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
  const { call, requests } = await mock(
    "openai-compatible",
    (response, { body }) =>
      body.includes('"max_tokens"') ? refuse(400, words)(response) : response.end(say("a") + end()),
    { maxOutputTokens: 99 },
  );
  expect((await call()).text).toBe("a");
  expect(limitsIn(requests)).toEqual(['"max_tokens":99', '"max_completion_tokens":99']);
});

test("OpenAI's own address gets the limit's new name at once", async () => {
  const requests = [];
  const fetch = async (_, { body }) => {
    requests.push({ body });
    return new Response(say("a") + end());
  };
  const endpoint = {
    provider: "openai-compatible",
    model: "m",
    baseUrl: "https://api.openai.com/v1",
    key: "",
    maxOutputTokens: 99,
  };
  for await (const part of streamModel(endpoint, { system: "s", prompt: "p", fetch }))
    expect(part.type).not.toBe("error");
  expect(limitsIn(requests)).toEqual(['"max_completion_tokens":99']);
});

describe("a proxy", () => {
  const behind = (port, variable, settings) =>
    mock("openai-compatible", () => {}, settings, {
      [variable]: `http://me:open%20sesame@127.0.0.1:${port}`,
    });

  test("carries a plain request, with its own password", async () => {
    const { port, requests } = await listen((response) => response.end(say("a") + end()));
    const { call } = await behind(port, "HTTP_PROXY", {
      baseUrl: "http://model.test/v1",
      maxOutputTokens: 99,
    });
    expect((await call()).text).toBe("a");
    expect(requests).toMatchObject([
      {
        url: "http://model.test/v1/chat/completions",
        headers: { "proxy-authorization": `Basic ${btoa("me:open sesame")}` },
      },
    ]);
    expect(limitsIn(requests)).toEqual(['"max_tokens":99']);
  });

  test("is asked for a tunnel to an https server, and is not shown the key", async () => {
    const { port, server } = await listen(() => {});
    const seen = [];
    server.on("connect", ({ url, headers }, socket) => {
      seen.push(url, JSON.stringify(headers).includes(KEY));
      socket.end("HTTP/1.1 407 Who are you\r\n\r\n");
    });
    const { call } = await behind(port, "https_proxy", {
      baseUrl: "https://model.test/v1",
      apiKeyEnv: "MODEL_KEY",
    });
    const { message } = await call().catch((error) => error);
    expect(message).toMatch(/through the proxy 127\.0\.0\.1.*407/);
    expect(message).not.toContain("sesame");
    expect(seen).toEqual(["model.test:443", false]);
  });

  test("is passed over for a server on this machine", async () => {
    const proxy = await listen(refuse(502, "no"));
    const variables = { HTTP_PROXY: `http://127.0.0.1:${proxy.port}` };
    const { call } = await mock(
      "openai-compatible",
      (response) => response.end(say("a") + end()),
      {},
      variables,
    );
    expect([(await call()).text, proxy.requests]).toEqual(["a", []]);
  });

  test.each([
    ["https://a.model.test", "", true],
    ["https://a.model.test", "other.test, MODEL.test", false],
    ["https://a.model.test", "*.model.test", false],
    ["https://amodel.test", ".model.test", true],
    ["https://model.test", "model.test:443", false],
    ["https://model.test:8443", "model.test:443", true],
    ["https://model.test", "*", false],
    ["http://192.0.2.7", "192.0.2.0/24", false],
    ["http://192.0.2.7", "2.7,192.0.2.0/99,192.0.2.0/", true],
    ["http://[2001:db8::1]", "2001:db8::1", false],
    ["http://localhost:11434", "", false],
    ["http://127.1.2.3", "", false],
    ["http://[::1]:11434", "", false],
    ["http://[::ffff:127.0.0.1]", "", false],
  ])("for %s with NO_PROXY=%s is used: %s", (url, NO_PROXY, isUsed) => {
    const env = { HTTP_PROXY: "proxy.test:3128", HTTPS_PROXY: "proxy.test:3128", NO_PROXY };
    expect(routeTo(url, false, env).value.proxy).toBe(isUsed ? "http://proxy.test:3128" : undefined);
  });

  test("never carries a key in clear, and one of another kind is refused", () => {
    expect(routeTo("http://model.test", true, { HTTP_PROXY: "proxy.test" }).value).toEqual({
      remark: expect.any(String),
    });
    expect(routeTo("https://model.test", true, { HTTPS_PROXY: "socks5://me:pw@proxy.test" })).toEqual({
      ok: false,
      reason: "HTTPS_PROXY is not an http or https URL. Correct it, or add model.test to NO_PROXY",
    });
  });
});
