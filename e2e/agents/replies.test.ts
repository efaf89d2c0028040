import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import * as z from "zod/mini";
import { CLI_KINDS } from "../../packages/agents/src/cli/definition.ts";
import { TOKENS } from "./protocols.ts";
import { createStage } from "./stage.ts";

const LONG = Array.from({ length: 10_000 }, (_, line) => `line ${line}: café, 日本語 and so on`).join("\n");
const schema = z.toJSONSchema(z.object({ verdict: z.enum(["yes", "no"]), note: z.optional(z.string()) }));
const SCHEMA_ANSWERS = {
  claude: [{ calls: [{ tool: "StructuredOutput", input: { verdict: "no" } }] }, "Done."],
  codex: ['{"verdict":"no","note":null}'],
  gemini: ['{"verdict":"no"}'],
};

describe.each(CLI_KINDS)("%s", (kind) => {
  test("replies to a 300 KB prompt, resumes with a schema, and reports a lost conversation", async () => {
    const { model, call } = await createStage();
    model.script("Keep the jobs in Postgres.");
    const events = [];
    const first = await call(kind, LONG, { onEvent: (event) => events.push(event) });
    expect(first).toMatchObject({ text: "Keep the jobs in Postgres.", usage: TOKENS });
    expect(events.map((event) => event.text).join("")).toBe(first.text);
    expect(Buffer.byteLength(LONG)).toBeGreaterThan(300_000);
    expect(model.requests.map(({ text }) => text.includes(LONG))).toEqual([true]);

    model.script(...SCHEMA_ANSWERS[kind]);
    const second = await call(kind, "Sure?", { resume: first.conversation, schema });
    expect(JSON.parse(second.text)).toEqual({ verdict: "no" });
    expect(model.requests[1].text.includes(first.text)).toBe(true);
    expect(JSON.stringify(model.requests[1].body).includes("verdict")).toBe(true);
    const turns = model.requests.length - 1;
    expect(second.usage).toMatchObject({ input: TOKENS.input * turns, output: TOKENS.output * turns });
    if (kind === "claude") expect(second.usage.costUsd / first.usage.costUsd).toBeCloseTo(turns);

    const resume = JSON.stringify({ ...JSON.parse(second.conversation), id: randomUUID() });
    await expect(call(kind, "Still there?", { resume })).rejects.toMatchObject({
      failure: "lost-conversation",
    });
    expect(model.requests).toHaveLength(turns + 1);
  });
});

test("claude gives back prose that ignores the schema, for the caller to refuse", async () => {
  const { model, call } = await createStage();
  model.script("I agree.");
  expect((await call("claude", "Well?", { schema })).text).toBe("I agree.");
});
