import fc from "fast-check";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { causeOfText } from "../failure-cause.ts";
import { geminiPolicy } from "./gemini-limits.ts";
import { lineSplitter } from "./lines.ts";
import { dropAddedNulls, strictSchema } from "./strict-schema.ts";

test("lines are the same wherever the chunks end, and a long one costs only itself", () => {
  const line = fc.string({ unit: fc.constantFrom("a", "é", "語", "🙂"), minLength: 1, maxLength: 12 });
  const property = fc.property(fc.array(line), fc.integer({ min: 1, max: 20 }), (lines, size) => {
    const found = [];
    const splitter = lineSplitter(8, (text) => found.push(text));
    const bytes = Buffer.from(lines.join("\n"));
    for (let at = 0; at < bytes.length; at += size) splitter.write(bytes.subarray(at, at + size));
    splitter.end();
    expect(found).toEqual(lines.map((text) => (text.length > 8 ? undefined : text)));
  });
  fc.assert(property, { seed: 5 });
});

test.each([
  ["unexpected status 401 Unauthorized: no", "auth"],
  ["Not logged in · Please run /login", "auth"],
  ["exceeded retry limit, last status: 429 Too Many Requests", "rate-limit"],
  ["You've hit your usage limit.", "rate-limit"],
  ["Prompt is too long", "too-large"],
  ["No conversation found with session ID: 401", "lost-conversation"],
  ["API Error: 500 on port 40129, after 429 ms", "failed"],
])("%s is %s", (message, cause) => {
  expect(causeOfText(message)).toBe(cause);
});

test.each([
  [".env", true],
  ["/repo/api/.env.local", true],
  ["C:\\repo\\.env", true],
  ["certs/site.pem", true],
  [".ENV", true],
  ["/repo/.git", true],
  ["/repo/.git/config", true],
  ["C:\\repo\\.context\\config.json", true],
  ["deploy/db-credentials.yml", true],
  ["infra/.aws/config", true],
  ["src/secrets.ts", false],
  ["src/env.ts", false],
  ["src/process.env.ts", false],
  [".gitignore", false],
])("gemini's policy on %s: denied is %s", (file_path, denied) => {
  const patterns = parse(geminiPolicy("read")).rule.flatMap((rule) => rule.argsPattern ?? []);
  expect(patterns.some((pattern) => new RegExp(pattern).test(JSON.stringify({ file_path })))).toBe(denied);
});

const point = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("fix"), line: z.optional(z.int()) }),
  z.object({ kind: z.literal("ask"), line: z.nullable(z.int()) }),
]);
const review = z.object({ points: z.array(point), note: z.optional(z.string().check(z.minLength(1))) });

test("the strict form requires every property and allows no other, at every depth", () => {
  const strict = strictSchema(z.toJSONSchema(review, { io: "input" }));
  expect(JSON.stringify(strict)).not.toMatch(/\$schema|oneOf|const|minLength/);
  expect(strict).toMatchObject({ required: ["points", "note"], additionalProperties: false });
  expect(strict.properties.note).toEqual({ anyOf: [{ type: "string" }, { type: "null" }] });
  expect(strict.properties.points.items.anyOf).toMatchObject([
    { required: ["kind", "line"], additionalProperties: false, properties: { kind: { enum: ["fix"] } } },
    { required: ["kind", "line"], additionalProperties: false },
  ]);
});

test.each([
  ["an array", z.array(z.string())],
  ["a record", z.object({ by: z.record(z.string(), z.int()) })],
  ["anything", z.object({ value: z.unknown() })],
])("%s has no strict form", (_, schema) => {
  expect(strictSchema(z.toJSONSchema(schema))).toBeUndefined();
});

test("only the nulls that the strict form added are dropped", () => {
  const schema = z.toJSONSchema(review);
  const reply = '{"points":[{"kind":"fix","line":null},{"kind":"ask","line":null}],"note":null}';
  expect(dropAddedNulls(reply, schema)).toBe('{"points":[{"kind":"fix"},{"kind":"ask","line":null}]}');
  expect(dropAddedNulls('{"points":null}', schema)).toBe('{"points":null}');
  expect(dropAddedNulls("I agree.", schema)).toBe("I agree.");
});
