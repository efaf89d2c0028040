import type { Role } from "@whytrail/engine";
import { DIFF_TITLE, type EditRequest, type Gate, type Material } from "../../gate.ts";
import { CODE_FIXER } from "../../prompts/code-fixer.ts";
import { CONFORMANCE_REVIEWER } from "../../prompts/conformance-reviewer.ts";
import type { GateFinding } from "../../schema.ts";
import { FIX_REPLY, isCode } from "../fix.ts";
import { findingsList, mergeFindings, mustFix } from "./findings.ts";
import { jointFindings, jointOpinions } from "./joint.ts";
import { type ReviewLoop, reviewedBy, reviewLoop } from "./loop.ts";
import { codeSubject } from "./subject.ts";

/** A fixer has the files and git, so the diff is not paid for again. */
export function codeEdit(
  role: Role,
  findings: readonly GateFinding[],
  material: Material,
): EditRequest<string> {
  return {
    role,
    material: { ...material, [DIFF_TITLE]: undefined, "Findings to fix": findingsList(findings) },
    reply: FIX_REPLY,
    may: isCode,
  };
}

/** One fixer, which may edit any code. It also gets what a joint review found for the other gates. */
export const fixTogether: ReviewLoop["fix"] = (work, findings, { material, files }) => {
  const all = mergeFindings([...findings, ...mustFix(jointFindings(work.reviews.joint))], files);
  return work.edit("fix", [codeEdit(CODE_FIXER, all, material)]);
};

export const conformance: Gate = {
  judge: (gateWork) =>
    reviewLoop(gateWork, {
      subject: (work) =>
        codeSubject(work, ["spec.md", "plan.md", "non-functional-design.md", "test-cases.json"]),
      async review(work, material) {
        const shares = await jointOpinions(work, "conformance", material);
        return shares.length > 0 ? shares : reviewedBy(CONFORMANCE_REVIEWER)(work, material);
      },
      fix: fixTogether,
    }),
};
