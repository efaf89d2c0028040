import { readdirSync, readFileSync } from "node:fs";
import { replyForm } from "@whytrail/debate";
import { diagnosisReply, fixReply, investigationReply, reviewReply, testReply } from "@whytrail/debug";
import { draftSchema } from "@whytrail/drafting";
import { findJson, jsonReply } from "@whytrail/engine";
import { CRITIQUE, DEFENCE } from "@whytrail/review";
import { AUTHENTICITY_REPLY, FIX_REPLY, jointReply, LENSES, PLAN_REVIEW, REVIEW } from "@whytrail/workflow";
import { expect, test } from "vitest";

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
