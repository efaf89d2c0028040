import { AgentError } from "@whytrail/agents";
import { addModel, setUpRunKind, turn } from "@whytrail/testing/runs";
import { expect, test } from "vitest";

const DOWN = { exit: 1, stderr: "overloaded" };
const speak = { execute: (run) => turn(run, "speak") };
const callers = (agents) => agents.calls().map(({ agent }) => agent);

test("a third try that works is not degraded, and a retry says what was wrong with the reply", async () => {
  const { finish, agents } = await setUpRunKind(speak, { one: { speak: [DOWN, "nonsense", "sense"] } });
  const { result, usage } = await finish();
  expect(result).toMatchObject({ ok: true, value: "sense", agent: "one", attempts: 3 });
  expect(result).not.toHaveProperty("degraded");
  expect(usage.calls).toBe(3);
  expect(agents.calls().map(({ prompt }) => prompt.includes("no sense"))).toEqual([false, false, true]);
});

test.each([
  ["sense", { ok: true, value: "sense" }],
  ["nonsense", { ok: false, reason: expect.stringContaining("no sense") }],
])("after three tries the fallback gets one, and says %s", async (reply, outcome) => {
  const scripts = { one: { speak: DOWN }, two: { speak: reply } };
  const { finish, agents } = await setUpRunKind(speak, scripts, { fallback: "two" });
  const degraded = { attempts: 3, agent: "one", reason: "one exited with code 1: overloaded" };
  expect((await finish()).result).toMatchObject({ ...outcome, agent: "two", degraded });
  expect(callers(agents)).toEqual(["one", "one", "one", "two"]);
});

test.each([
  [90_000, { ok: true, agent: "one", degraded: { attempts: 3 } }, [90_000, 90_000]],
  [3_600_000, { ok: true, agent: "one", degraded: { attempts: 1 } }, []],
])("a server that asks for %i ms is not called sooner", async (asked, outcome, expected) => {
  const waits = [];
  const { finish } = await setUpRunKind({
    execute(run) {
      addModel(run, "model", () => Promise.reject(new AgentError("rate-limit", "Later.", {}, asked)));
      // A wait is noted, and not sat through.
      const call = (name, { waitMs, ...rest }) => {
        if (waitMs) waits.push(waitMs);
        return run.call(name, rest);
      };
      return turn({ ...run, call }, "speak", { agent: "model" });
    },
  });
  expect((await finish()).result).toMatchObject(outcome);
  expect(waits).toEqual(expected);
});

test("a call past its deadline is a failed try", async () => {
  const { finish } = await setUpRunKind(speak, { one: { speak: { hold: "never" } } }, { timeoutMs: 1 });
  expect((await finish()).result).toMatchObject({ ok: false, attempts: 4, degraded: { attempts: 3 } });
});

test("an agent that is not installed is replaced at once", async () => {
  const { finish, agents } = await setUpRunKind({ execute: (run) => turn(run, "speak", { agent: "codex" }) });
  const { result } = await finish();
  expect(result).toMatchObject({ ok: true, agent: "one", attempts: 1, substituted: { wanted: "codex" } });
  expect(result).not.toHaveProperty("degraded");
  expect(callers(agents)).toEqual(["one"]);
});

test("so is a fallback that turns out not to start", async () => {
  const { finish } = await setUpRunKind({
    execute(run) {
      run.roster.fallback = addModel(run, "broken", () =>
        Promise.reject(new AgentError("not-installed", "gone")),
      );
      return turn(run, "speak", { agent: "codex" });
    },
  });
  expect((await finish()).result).toMatchObject({
    agent: "one",
    attempts: 1,
    substituted: { wanted: "codex" },
  });
});

test("an agent that cannot edit is never given a turn that writes", async () => {
  const { finish } = await setUpRunKind({
    execute(run) {
      run.roster.fallback = addModel(run, "reader", async () => ({ text: "edited", usage: {} }));
      return turn(run, "edit", { agent: "reader", access: "write" });
    },
  });
  const substituted = { wanted: "reader", reason: "reader cannot edit files." };
  expect((await finish()).result).toMatchObject({ agent: "one", substituted });
});

test.each([
  ["kept", ["Go on."], true],
  ["lost", ["Go on.", "Do speak."], false],
])("a conversation that is %s costs no try", async (conversation, expected, resumed) => {
  const prompts: string[] = [];
  const { finish } = await setUpRunKind({
    execute(run) {
      addModel(run, "model", async ({ prompt, resume }) => {
        prompts.push(prompt);
        if (resume === "lost") throw new AgentError("lost-conversation", "No such conversation.");
        return { text: "sense", usage: {}, conversation: "next" };
      });
      const resume = { agent: "model", conversation, prompt: () => run.redactor.text("Go on.") };
      return turn(run, "speak", { agent: "model", resume });
    },
  });
  expect((await finish()).result).toMatchObject({ ok: true, attempts: 1, resumed, conversation: "next" });
  expect(prompts).toEqual(expected);
});

test("with no agent the run fails, and says how to connect one", async () => {
  const { finish } = await setUpRunKind(speak, {});
  expect(await finish()).toMatchObject({
    status: "failed",
    error: expect.stringContaining("To connect an agent"),
  });
});
