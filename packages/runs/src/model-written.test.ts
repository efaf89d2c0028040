import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { replyForm } from "./debate/reply.ts";
import { diagnosisReply, fixReply, investigationReply, reviewReply, testReply } from "./debug/replies.ts";
import { draftSchema } from "./drafting/inference.ts";
import { findJson, jsonReply } from "./prompt/index.ts";
import { CRITIQUE, DEFENCE } from "./review/replies.ts";
import { FIX_REPLY } from "./workflow/gates/fix-reply.ts";
import { AUTHENTICITY_REPLY } from "./workflow/gates/phase/authenticity.ts";
import { LENSES } from "./workflow/gates/review/joint.ts";
import { jointReply } from "./workflow/gates/review/joint-reply.ts";
import { PLAN_REVIEW, REVIEW } from "./workflow/gates/review/replies.ts";

// A model wrote these for runs on express, without sight of the parsers. Each is named `<kind>.<call>-<step>.txt`.
const FOLDER = new URL("fixtures/model-written/", import.meta.url);
const NO_FAULT = {
  findings: expect.not.arrayContaining([expect.objectContaining({ severity: "must-fix" })]),
};

/** By step: the form that reads its reply, and what the model meant. */
const STEPS = {
  propose: [replyForm("propose"), { propose: expect.stringContaining("in-process") }],
  challenge: [replyForm("challenge"), { verdict: "none" }],
  review: [CRITIQUE, { verdict: expect.stringMatching(/APPROVE|REQUEST_CHANGES/) }],
  answer: [DEFENCE, { conclusion: expect.stringMatching(/\w/) }],
  commit: [jsonReply(draftSchema), { type: "feat" }],
  investigate: [jsonReply(investigationReply), { hypotheses: expect.arrayContaining([expect.anything()]) }],
  diagnose: [jsonReply(diagnosisReply), { verdict: "confirmed", files: ["lib/response.js"] }],
  "write-test": [jsonReply(testReply), { test_file: "test/res.cookie.js" }],
  fix: [jsonReply(fixReply), { change: "convergent" }],
  "review-fix": [jsonReply(reviewReply), NO_FAULT],
  "workflow-spec-reviewer": [REVIEW, NO_FAULT],
  "workflow-plan-reviewer": [PLAN_REVIEW, NO_FAULT],
  "workflow-code-reviewer": [jointReply(LENSES), NO_FAULT],
  "workflow-authenticity": [AUTHENTICITY_REPLY, { authentic: true, findings: [] }],
};

test.each(readdirSync(FOLDER))("%s is read as it was meant", (name) => {
  const text = readFileSync(new URL(name, FOLDER), "utf8");
  // The other steps edit files, and reply in words.
  const [form, meant] = STEPS[name.replace(/^\w+\.\d+-|\.txt$/g, "")] ?? [FIX_REPLY, text];
  const found = form.schema && findJson(text, { prompt: "", schema: form.schema });
  expect(form.read({ text, ...found })).toMatchObject({ value: meant });
});
