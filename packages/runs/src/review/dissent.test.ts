import { expect, test } from "vitest";
import { findJsonObject } from "../prompt/json.ts";
import { REVIEW } from "../workflow/gates/review/replies.ts";
import { CRITIQUE } from "./replies.ts";

const summary = "See above.";
const read = (form, text) =>
  form.read({ text, json: findJsonObject(text, { prompt: "", schema: form.schema }) });
const around = (words, value) => {
  const json = `\`\`\`json\n${JSON.stringify(value)}\n\`\`\``;
  return [`${words}\n\n${json}`, `${json}\n\n${words}`];
};
const passing = (words) => [
  ...around(words, { findings: [], summary }).map((text) => read(REVIEW, text)),
  ...around(words, { points: [], summary, verdict: "APPROVE" }).map((text) => read(CRITIQUE, text)),
];

test.each([
  "## Must fix\n1. The query is open to SQL injection.",
  "**Verdict: REQUEST_CHANGES**",
  "I found two issues.\n- The total is off by one.\n- Empty carts throw.",
  "Task 3 is not implemented.",
  "The discount function is a stub.",
  "The endpoint has no authentication.",
  "The repository isn't available to me.",
  "I was unable to locate spec.md.",
  "The diff was truncated, so I saw half of it.",
  "Note: this needs more work before merging.",
  "第二个任务存在严重问题。",
])("a pass beside %j is a failed try, and a must-fix is not", (words) => {
  for (const reading of passing(words)) expect(reading).toHaveProperty("problem");
  const [text] = around(words, { findings: [{ severity: "must-fix", text: "It throws." }], summary });
  expect(read(REVIEW, text)).toHaveProperty("value");
});

test.each([
  "",
  "I read the spec and the diff. Everything is in order.",
  "No must-fix findings. I did not find any issues.",
  "The earlier race is fixed. Minor: naming.",
  "没有发现问题。",
])("a pass beside %j counts", (words) => {
  for (const reading of passing(words)) expect(reading).toHaveProperty("value");
});

test("words in the object itself, or in reasoning, are not around it, also where redaction broke it", () => {
  const json = { findings: [], summary: "It cannot fail, but {one} token=x" };
  const whole = JSON.stringify(json);
  for (const text of [whole, `<think>A bug? No.</think>${whole}`, whole.replace('x"', "[REDACTED]")])
    expect(REVIEW.read({ text, json })).toHaveProperty("value");
});
