import { readdirSync, readFileSync } from "node:fs";
import { replyForm } from "@whytrail/debate";
import { diagnosisReply, fixReply, investigationReply, reviewReply, testReply } from "@whytrail/debug";
import { draftSchema } from "@whytrail/drafting";
import { findJson, jsonReply } from "@whytrail/engine";
import { CRITIQUE, DEFENCE } from "@whytrail/review";
import { AUTHENTICITY_REPLY, FIX_REPLY, jointReply, LENSES, PLAN_REVIEW, REVIEW } from "@whytrail/workflow";
import { expect, test } from "vitest";

// A model wrote these for runs on express, without sight of the parsers. Each is named `<run>.<call>-<step>.txt`.
const FOLDER = new URL("fixtures/model-written/", import.meta.url);
const NO_FAULT = {
  findings: expect.not.arrayContaining([expect.objectContaining({ severity: "must-fix" })]),
};

/** By step: the form that reads its reply, and what the model meant. */
const STEPS = {
  propose: [replyForm("propose"), { propose: expect.stringContaining("in-process") }],
  challenge: [replyForm("challenge"), { verdict: "none" }],
  respond: [replyForm("respond"), { respond: expect.stringMatching(/\w/) }],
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

/** By reply: what the model meant, where that is more than, or other than, the usual for its step. */
const MEANT = {
  "debate2.02-challenge.txt": {
    verdict: "critical",
    challenge: expect.stringMatching(/defines no setter.+taken from any client/s),
  },
  "debate2.03-respond.txt": {
    respond: expect.stringContaining("Keep req.id out of core"),
    decision: {
      title: "Set req.id in app middleware, not in express core",
      rejected: [{ option: "A lazy req.id getter in core" }, { option: "AsyncLocalStorage request context" }],
    },
  },
  "review2.07-review.txt": {
    verdict: "REQUEST_CHANGES",
    rulings: [{ id: "P1", ruling: "insist" }],
    points: [],
  },
  "review2.08-answer.txt": {
    answers: [{ id: "P1", stance: "accept" }],
    conclusion: "The rounding fix is still to be made.",
  },
  "review2.09-review.txt": { verdict: "APPROVE", rulings: [{ id: "P1", ruling: "agree" }], points: [] },
  "workflow2.22-workflow-code-reviewer.txt": {
    findings: [
      { severity: "must-fix", lens: "integration", file: "lib/request.js", line: 521 },
      { severity: "suggestion", lens: "standards", file: "History.md" },
    ],
  },
  "workflow2.24-workflow-code-reviewer.txt": { findings: [] },
};

test.each(readdirSync(FOLDER))("%s is read as it was meant", (name) => {
  const text = readFileSync(new URL(name, FOLDER), "utf8");
  // The other steps edit files, and reply in words.
  const [form, meant] = STEPS[name.replace(/^\w+\.\d+-|\.txt$/g, "")] ?? [FIX_REPLY, text];
  const found = form.schema && findJson(text, { prompt: "", schema: form.schema });
  expect(form.read({ text, ...found })).toMatchObject({ value: MEANT[name] ?? meant });
});
