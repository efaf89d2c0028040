import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { testUser } from "./fixtures/user.ts";
import { describeAgents, loadRoster } from "./roster.ts";
import { readUserConfig } from "./user-config.ts";

const V1 = readFileSync(join(import.meta.dirname, "fixtures/user-config-v1.json"), "utf8");
const HTTP = { kind: "http", baseUrl: "http://127.0.0.1/v1", model: "m" };
const one = (definition) => ({ agents: { a: definition } });

test("with no config there are the defaults and no agents", () => {
  expect(loadRoster(testUser().env)).toEqual({
    agents: [],
    fallback: undefined,
    retryDelayMs: 5000,
    timeoutMs: 600_000,
    keyVariables: [],
  });
});

test.each([
  ["as released", V1],
  ["with a BOM and CRLF", `\uFEFF${V1.replaceAll("\n", "\r\n")}`],
  ["as UTF-16", Buffer.from(`\uFEFF${V1}`, "utf16le")],
  ["with comments and trailing commas", `// mine\n${V1.replace("120000", "120000, /* 2 min */")}`],
])("a version 1 config opens %s", (_, content) => {
  const { env, write } = testUser(content, { ANTHROPIC_API_KEY: "dummy" });
  write("bin/claude", "");
  write("home/.config/whytrail/my-agent", "");
  const roster = loadRoster(env);
  expect(roster.agents.map(({ name, kind, canWrite }) => `${name} ${kind} ${canWrite}`)).toEqual([
    "opus claude true",
    "local http false",
    "api http false",
    "mine command true",
    "claude claude true",
  ]);
  expect(roster).toMatchObject({
    fallback: { name: "local" },
    retryDelayMs: 1000,
    timeoutMs: 120_000,
    keyVariables: ["ANTHROPIC_API_KEY"],
  });
});

test("detection starts nothing, claude is the fallback, and a configured name hides a detected one", () => {
  const { env, dir, write } = testUser({ agents: { a: HTTP, codex: { kind: "command", argv: ["gone"] } } });
  expect(loadRoster(env).fallback.name).toBe("a");
  for (const name of ["claude", "codex"]) write(`bin/${name}`, `#!/bin/sh\n: > ${dir}/started`);
  expect(describeAgents(env)).toMatchObject([
    { name: "a", target: "m at 127.0.0.1", isFallback: false },
    { name: "codex", source: "config", problem: "gone is not on PATH" },
    { name: "claude", source: "path", isFallback: true },
  ]);
  expect(existsSync(join(dir, "started"))).toBe(false);
});

test.each([
  [one({ ...HTTP, apiKeyEnv: "UNSET" }), "the variable UNSET is not set"],
  [one({ ...HTTP, apiKeyEnv: "TWO_LINES" }), "characters that no key has"],
  [one({ kind: "command", argv: ["llm --key hunter2"] }), '"llm …" was not found; give each argument'],
  [one({ kind: "command", argv: ["KEY=hunter2 llm"] }), "each argument as an item"],
  [one({ kind: "command", argv: ["~/agent"] }), "/home/agent is missing"],
  [{ fallback: "gemini" }, "gemini is not on PATH"],
])("%j is listed with its problem, and is not on the roster", (config, problem) => {
  const { env } = testUser(config, { TWO_LINES: "hunter2\nx" });
  expect(describeAgents(env)).toMatchObject([{ problem: expect.stringContaining(problem) }]);
  expect(JSON.stringify(describeAgents(env))).not.toContain("hunter2");
  expect(loadRoster(env).agents).toEqual([]);
});

test.each([
  [
    one({ ...HTTP, apiKey: "hunter2" }),
    "agents.a.apiKey must not be here: put the key in an environment variable",
  ],
  [one({ ...HTTP, apiKeyEnv: "gsk_hunter2" }), "agents.a.apiKeyEnv must name an environment variable"],
  [one({ ...HTTP, baseUrl: "https://me:hunter2@host/" }), "agents.a.baseUrl must be an http or https URL"],
  [one({ ...HTTP, baseUrl: "localhost:11434" }), "agents.a.baseUrl must be an http or https URL"],
  [one({ kind: "http", model: "m" }), "agents.a.baseUrl is needed"],
  [one({ kind: "http", model: "m", provider: "google" }), "agents.a.apiKeyEnv is needed"],
  [one({ kind: "hunter2" }), 'agents.a.kind must be one of "claude", "codex", "command", "gemini", "http"'],
  [one({ kind: "command", argv: "hunter2" }), "agents.a.argv must be a list"],
  [one({ kind: "command", argv: [] }), "agents.a.argv must begin with a program"],
  [one({ kind: "claude", modle: "hunter2" }), "agents.a.modle is not a setting"],
  [{ agents: { "a b": HTTP } }, "agents must have names of"],
  [{ agents: [] }, "agents must be an object"],
  [{ agent: {} }, "agent is not a setting"],
  [{ fallback: "hunter2" }, "fallback must be a name under agents"],
  [{ retryDelayMs: -1 }, "retryDelayMs must be at least 0"],
  [{ timeoutMs: "hunter2" }, "timeoutMs must be a number"],
  [{ version: 2 }, "version must be"],
  ['{\n"timeoutMs": 1.5e3, /* a\nb */\n"fallback": hunter2,\n"agents": {}\n}', "line 4 is not valid JSON"],
  ['{\n"fallback": "hunter2"\n"agents": {}\n}', "line 3 is not valid JSON"],
  ['{\n"fallback": "hunter2,\n"agents": {}\n}', "line 2 is not valid JSON"],
  ['{\n"agents": {\n\n', "line 2 is not valid JSON"],
])("%j is refused without being quoted", (config, problem) => {
  const read = () => readUserConfig(testUser(config).env);
  expect(read).toThrow(`whytrail/config.json: ${problem}`);
  expect(read).not.toThrow("hunter2");
});

test("any value in any setting is either read or refused with the file's name", () => {
  const { env, write } = testUser();
  const setting = fc.constantFrom("kind", "baseUrl", "model", "provider", "apiKeyEnv", "argv", "path");
  const base = fc.constantFrom(HTTP, { kind: "command", argv: ["x"] }, { kind: "codex" });
  fc.assert(
    fc.property(base, setting, fc.jsonValue(), (definition, key, value) => {
      write("home/.config/whytrail/config.json", JSON.stringify(one({ ...definition, [key]: value })));
      try {
        return describeAgents(env).length === 1;
      } catch (error) {
        return error.name === "UserError" && error.message.includes("config.json: agents.a.");
      }
    }),
    { seed: 5, numRuns: 100 },
  );
});
