import { expect, test } from "vitest";
import { parseJsonc } from "./jsonc.ts";

test("it gives what JSON.parse gives, also for a repeated key and `__proto__`", () => {
  const text = '{"a": 1, "a": [1e3, null, "\\u00e9//"], "__proto__": {"b": {}}}';
  expect(parseJsonc(text)).toStrictEqual({ ok: true, value: JSON.parse(text) });
});

test.each([
  ["// nothing\n", { ok: true, value: undefined }],
  ["// old line ends\r[1, /* two */]", { ok: true, value: [1] }],
  ['{}\n/* "deny": ["hunter2"]', { ok: false, reason: "line 2 is not valid JSON", line: 2 }],
  ["[".repeat(100_000), { ok: false, reason: "it is nested too deeply" }],
])("text %# is read, or refused without a quote", (text, expected) => {
  expect(parseJsonc(text)).toEqual(expected);
});
