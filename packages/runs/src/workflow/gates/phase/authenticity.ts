import * as z from "zod/mini";
import { jsonReply } from "../../../prompt/reply.ts";
import { filesOf } from "../../deliverables/index.ts";
import type { Verdict, Work } from "../../gate.ts";
import { AUTHENTICITY } from "../../prompts/authenticity.ts";
import { findingSchema, type Phase } from "../../schema.ts";
import { BY_AUTHENTICITY } from "../../state/objections.ts";
import { withoutMachine } from "../machine.ts";
import { findingsText, mergeFindings } from "../review/findings.ts";
import { readFiles } from "./documents.ts";
import { verdictOf } from "./outcome.ts";

const REPLY = jsonReply(
  z.object({
    authentic: z.boolean(),
    findings: z.array(z.pick(findingSchema, { text: true, file: true, line: true })).check(z.maxLength(50)),
  }),
  ({ authentic, findings }) =>
    authentic || findings.some(({ text }) => text.trim())
      ? undefined
      : "it does not say what is not authentic",
  ({ findings }) => findings.length === 0,
);

/** What a phase's claims are held against. */
const BESIDES: Record<Phase, string[]> = {
  spec: [],
  plan: ["spec.md"],
  dev: ["spec.md"],
  test: ["spec.md", "test-cases.json"],
  pr: ["spec.md", "test-results.json", "pr-evidence.json"],
};

/** `checked` is what the code of the gate has shown. A finding fails it, whatever else the reply says. */
export async function reviewAuthenticity(work: Work, checked: string): Promise<Verdict> {
  const files = [...filesOf(work.phase), ...BESIDES[work.phase]];
  const read = await readFiles(work, files);
  const changes = work.phase === "spec" || work.phase === "plan" ? undefined : await work.changes("changes");
  const turn = await work.ask("review", {
    role: AUTHENTICITY,
    material: {
      "What the engine checked": checked,
      ...Object.fromEntries(files.map((file) => [`${work.folder}/${file}`, read(file)])),
      "The changes to the code": changes?.diff,
      "Earlier findings": work.objections && findingsText(work.objections.findings),
    },
    reply: REPLY,
  });
  if (!turn.ok)
    return {
      passed: false,
      reason: `The authenticity review gave no usable reply, so run the gate again. ${withoutMachine(turn.reason, work.run)}`,
    };
  const by = [turn.agent];
  const faults = mergeFindings(
    turn.value.findings.map((finding) => ({ ...finding, severity: "must-fix", by: [BY_AUTHENTICITY] })),
    [...files.map((file) => `${work.folder}/${file}`), ...(changes?.files ?? [])],
  );
  if (faults.length === 0)
    return { passed: true, reason: `${checked} The authenticity review found nothing.`, by };
  const verdict = verdictOf(work, { faults, facts: [] });
  return { ...verdict, reason: `The authenticity review failed. ${verdict.reason}`, by };
}
