import { randomUUID } from "node:crypto";
import { allStored, QUESTION, setUpRunKind, turn } from "@whytrail/testing/runs";
import { expect, test, vi } from "vitest";
import * as z from "zod/mini";
import { answerRun, continueRun } from "./actions/resume.ts";
import { composePrompt } from "./prompt/compose.ts";
import { jsonReply } from "./reply/forms.ts";
import { readRun } from "./storage/store.ts";

const TOKEN = ["ghp", "Zq8Lk3Vb7Nw2Xc9Rt5Ym1Hd6Fg4Js0PaUe2B"].join("_");
// Nothing but the environment or the project's config shows these to be secrets.
const FROM_ENV = "plain words here";
const DENIED = "bluebird";
const SECRETS = [TOKEN, FROM_ENV, DENIED];
const TEXT = SECRETS.join(" and ");
const leaked = (text) => SECRETS.filter((secret) => text.includes(secret));

function hide({ repo }) {
  repo.sandbox.env.SERVICE_API_KEY = FROM_ENV;
  repo.write({ ".context/config.json": JSON.stringify({ redact: { deny: [DENIED] } }) });
}

test("no secret reaches a prompt or a run's files, wherever it comes from", async () => {
  const staged = await setUpRunKind(
    {
      async execute(run, input) {
        const read = await run.step("read", () => ({ [TOKEN]: [TEXT] }));
        const material = { [TEXT]: TEXT, given: JSON.stringify([input, read]) };
        const prompt = () => composePrompt(run.redactor, { instructions: TEXT, material, reply: "" });
        const said = await turn(run, "speak", { prompt, reply: jsonReply(z.object({ words: z.string() })) });
        run.say(TEXT);
        run.show({ TEXT });
        run.writeArtifact("memo.md", TEXT);
        run.ask({ ...QUESTION, detail: TEXT });
        if (run.messages.length > 0) throw new Error(TEXT);
        return [said, TEXT];
      },
    },
    { one: { speak: [{ exit: 1, stderr: TEXT }, TEXT, JSON.stringify({ words: TEXT })] } },
  );
  hide(staged);
  const { home, finish, ended, agents } = staged;
  const { id } = await finish({ topic: TEXT });
  answerRun(home, id, { choice: "other", text: TEXT });
  expect((await ended(id)).result).toMatchObject([
    { ok: true, attempts: 3 },
    expect.stringContaining("[REDACTED]"),
  ]);
  continueRun(home, id, TEXT);
  expect((await ended(id)).status).toBe("failed");
  expect(leaked(allStored(home))).toEqual([]);
  expect(leaked(JSON.stringify(agents.calls()))).toEqual([]);
});

test("a secret that is streamed in halves is never shown in part", async () => {
  const reply = { early: `Seen ${TEXT}\nthen ${TOKEN.slice(0, 12)}`, hold: "go", text: TOKEN.slice(12) };
  const staged = await setUpRunKind({ execute: (run) => turn(run, "speak") }, { one: { speak: reply } });
  hide(staged);
  const id = await staged.start();
  const shown = await vi.waitUntil(() => readRun(staged.home, id).active[0]?.text, 60_000);
  expect(shown).toBe("Seen [REDACTED] and [REDACTED] and [REDACTED]\n");
  staged.agents.release("go");
  await staged.ended(id);
  expect(allStored(staged.home)).not.toContain(TOKEN.slice(4, 12));
});

test("ids, paths and keys that are no secrets come back as they were", async () => {
  const staged = await setUpRunKind({ execute: (run, input) => run.step("copy", () => input) });
  const head = staged.repo.commit("first");
  const conversation = JSON.stringify({ v: 1, id: randomUUID(), totals: { input: 123456 } });
  const keys = [head, randomUUID(), "test (ubuntu-24.04)", "src/auth/token.ts:12"].map((key) => ({ key }));
  const input = { head, conversation, keys, path: staged.repo.dir, usage: { input_tokens: 5 } };
  expect((await staged.finish(input)).result).toEqual(input);
});

test("a denied word breaks neither an agent's name nor a verbatim field", async () => {
  const execute = async (run, input) => ({
    ...(await run.step("copy", () => input)),
    said: (await turn(run, "speak", { agent: DENIED })).text,
  });
  const staged = await setUpRunKind({ execute, verbatim: ["path"] }, { [DENIED]: { speak: "fine" } });
  hide(staged);
  const { result } = await staged.finish({ path: `/srv/${DENIED}`, topic: DENIED });
  expect(result).toEqual({ path: `/srv/${DENIED}`, topic: "[REDACTED]", said: "fine" });
});
