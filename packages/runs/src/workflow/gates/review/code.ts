import type { Role } from "../../../prompt/role.ts";
import type { Edit, Gate, Material, Work } from "../../gate.ts";
import { CODE_FIXER } from "../../prompts/code-fixer.ts";
import { CONFORMANCE_REVIEWER } from "../../prompts/conformance-reviewer.ts";
import type { Finding } from "../../schema.ts";
import { isCode } from "../fix.ts";
import { FIX_REPLY } from "../fix-reply.ts";
import { readDocuments } from "../own-files.ts";
import { findingsText } from "./findings.ts";
import { type ReviewLoop, reviewedBy, reviewLoop, type Subject } from "./loop.ts";

export const DIFF = "The change";
const MAX_LISTED = 500;

export function codeEdit(role: Role, findings: readonly Finding[], material: Material): Edit<string> {
  return {
    role,
    material: { ...material, "Findings to fix": findingsText(findings) },
    reply: FIX_REPLY,
    may: isCode,
  };
}

/** The change beside these documents, with one fixer that may edit any code. */
export function aboutCode(documents: readonly string[]): Omit<ReviewLoop, "review"> {
  return {
    async subject(work: Work): Promise<Subject> {
      const { diff, files } = await work.changes("changes");
      const listed = files.slice(0, MAX_LISTED).join("\n");
      const material = {
        ...(await readDocuments(work, documents)),
        [`The ${files.length} changed files`]: listed,
        [DIFF]: diff,
      };
      const lacking =
        "No code has changed since the workflow began. Do the plan's tasks, then run the gate again.";
      return { material, files, lacking: files.length === 0 ? lacking : undefined };
    },
    fix: (work, findings, { material }) => work.edit("fix", [codeEdit(CODE_FIXER, findings, material)]),
  };
}

export const conformance: Gate = {
  judge: (work) =>
    reviewLoop(work, {
      ...aboutCode(["spec.md", "plan.md", "non-functional-design.md", "test-cases.json"]),
      review: reviewedBy(CONFORMANCE_REVIEWER),
    }),
};
