import { expect, test } from "vitest";
import * as z from "zod";
import { entryJsonSchema } from "./json-schema.ts";

const entry = {
  schema_version: "1.0.0",
  context_id: "0192f0c1-7a3e-7c11-8d2b-5f6a7b8c9d0e",
  created_at: "2026-03-01T10:00:00+01:00",
  producer: { tool: "git" },
  git: { branch: "main", trailers: { "Context-Id": "0192f0c1-7a3e-7c11-8d2b-5f6a7b8c9d0e" } },
  summary: "Keep jobs in Postgres",
  decisions: [],
  bugs: [],
  changes: { files: ["jobs.ts"] },
  tests: [],
  privacy: { classification: "internal", redactions_applied: false },
};
const accepts = (value) => z.fromJSONSchema(JSON.parse(entryJsonSchema())).safeParse(value).success;

test("the committed JSON Schema is current (renew it with `npx vitest run packages/api -u`)", async () => {
  await expect(entryJsonSchema()).toMatchFileSnapshot("../../../docs/context-entry.schema.json");
});

test("the JSON Schema allows extra fields at every level", () => {
  expect(accepts({ ...entry, mood: "calm", git: { ...entry.git, remote: "origin" } })).toBe(true);
  expect(entryJsonSchema()).not.toContain("additionalProperties");
});

test("the JSON Schema refuses a missing or mistyped field", () => {
  expect(accepts({ ...entry, summary: undefined })).toBe(false);
  expect(accepts({ ...entry, decisions: "none" })).toBe(false);
  expect(accepts({ ...entry, context_id: "42" })).toBe(false);
});
