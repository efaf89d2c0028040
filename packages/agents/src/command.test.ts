import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { testUser } from "./fixtures/user.ts";
import { testAgent } from "./test-agent.ts";

const scripted = (script, variables = {}) =>
  testUser(
    { agents: { mine: { kind: "command", argv: ["/bin/sh", "-c", `PATH=/usr/bin:/bin; ${script}`] } } },
    variables,
  );

test("a 300 KB prompt arrives whole, and the events add up to the reply", async () => {
  const prompt = "决定 🙂\r\n".repeat(24_000);
  let said = "";
  const reply = await scripted("cat; echo noise >&2").call({ prompt, onEvent: ({ text }) => (said += text) });
  expect([reply.text === prompt, said === prompt, reply.conversation]).toEqual([true, true, undefined]);
});

test("it is told the step and access, and inherits neither a marker nor an outer schema", async () => {
  const script = "echo $WHYTRAIL_STEP $WHYTRAIL_ACCESS $WHYTRAIL_SCHEMA $CLAUDECODE $(pwd)";
  const user = scripted(script, { WHYTRAIL_SCHEMA: "outer", CLAUDECODE: "1" });
  expect((await user.call({ access: "write" })).text).toBe(`propose write ${user.dir}\n`);
});

test.each([0, 1])("the schema's file is removed after exit %i", async (code) => {
  let said = "";
  await scripted(`echo "$(cat "$WHYTRAIL_SCHEMA") $WHYTRAIL_SCHEMA"; exit ${code}`)
    .call({ schema: { type: "object" }, onEvent: ({ text }) => (said += text) })
    .catch(() => {});
  const [content, path] = said.trim().split(" ");
  expect([content, existsSync(dirname(path))]).toEqual(['{"type":"object"}', false]);
});

test.each([
  [
    "seq 20000 >&2; echo no credit >&2; exit 7",
    {},
    "failed",
    /^mine exited with code 7: …[\d\n]{900,}no credit$/,
  ],
  ["echo only stdout; exit 1", {}, "failed", /code 1: only stdout$/],
  ["echo half; kill -9 $$", {}, "failed", /ended by SIGKILL/],
  ["echo password=Xk29fjq8Lm3z >&2; exit 1", {}, "failed", /password=\[REDACTED/],
  ["yes", {}, "too-large", /4 MB/],
  ["sleep 300", { timeoutMs: 20 }, "timeout", /within 0.02 s/],
  ["true", { resume: "old" }, "lost-conversation", /keeps no conversations/],
])("`%s` fails with its cause", async (script, request, failure, message) => {
  await expect(scripted(script).call(request)).rejects.toMatchObject({
    failure,
    message: expect.stringMatching(message),
  });
});

test("a relative program is the one beside the config, not the repository's", async () => {
  const user = testUser({ agents: { mine: { kind: "command", argv: ["./agent"] } } });
  user.write("agent", "#!/bin/sh\necho planted");
  expect(user.call()).toBeUndefined();
  user.write("home/.config/whytrail/agent", "#!/bin/sh\necho own");
  expect((await user.call()).text).toBe("own\n");
});

test("testAgent calls in an empty folder, and passes no empty reply", async () => {
  const tried = (script, name = "mine") => testAgent(name, { env: scripted(script).env });
  expect(await tried("ls -A; echo $WHYTRAIL_ACCESS")).toMatchObject({ ok: true, reply: "read" });
  expect(await tried("echo")).toMatchObject({ ok: false, message: "mine gave an empty reply." });
  await expect(tried("true", "nine")).rejects.toThrow("There is no agent named nine. Choose from: mine.");
});

test("a key from the environment is in neither a tested agent's reply nor its error", async () => {
  for (const script of ["echo $MY_TOKEN", "echo $MY_TOKEN >&2; exit 1"]) {
    const { env } = scripted(script, { MY_TOKEN: "plain words of a key" });
    const { reply, message } = await testAgent("mine", { env });
    expect(reply ?? message).toMatch(/(^|: )\[REDACTED\]$/);
  }
});

test.each([
  ["MY_TOKEN", "one two three four", " "],
  ["UNKNOWN", "onetwothreefour", " "],
  ["UNKNOWN", "one two three four", "\n"],
])("cutting a long error leaves no part of %s=%s", async (name, value, gap) => {
  const user = scripted(`printf %s "$${name}$REST" >&2; exit 1`, {
    [name]: value,
    REST: gap + "x".repeat(992),
  });
  await expect(user.call()).rejects.toThrow(/code 1: …x{992}$/);
});
