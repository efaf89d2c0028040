import type { Role } from "@whytrail/engine";
import { deliverablesOf } from "../../deliverables/catalog.ts";
import { readPlan } from "../../deliverables/plan.ts";
import type { Gate, Material, Work } from "../../gate.ts";
import { BUSINESS_REVIEWER } from "../../prompts/business-reviewer.ts";
import { PLAN_FIXER } from "../../prompts/plan-fixer.ts";
import { PLAN_REVIEWER } from "../../prompts/plan-reviewer.ts";
import { SPEC_FIXER } from "../../prompts/spec-fixer.ts";
import { SPEC_REVIEWER } from "../../prompts/spec-reviewer.ts";
import { FIX_REPLY } from "../fix.ts";
import { readDocuments } from "../own-files.ts";
import { findingsList } from "./findings.ts";
import { type Opinion, type ReviewLoop, reviewedBy, reviewLoop } from "./loop.ts";
import { PLAN_REVIEW } from "./replies.ts";

function documentGate(phase: "spec" | "plan", fixer: Role, review: ReviewLoop["review"]): Gate {
  const own = deliverablesOf(phase).map(({ file }) => file);
  const loop: ReviewLoop = {
    async subject(work) {
      const material = await readDocuments(work, [...new Set(["spec.md", ...own])]);
      const files = own.map((file) => `${work.folder}/${file}`);
      const empty = Object.keys(material).find((path) => !material[path]?.trim());
      return {
        material,
        files,
        lacking: empty && `${empty} is missing or empty. Write it, then run the gate again.`,
      };
    },
    review,
    fix: (work, findings, { material, files }) =>
      work.edit("fix", [
        {
          role: fixer,
          // It has to open a file to edit it, so its text is not sent as well.
          material: {
            ...Object.fromEntries(Object.entries(material).filter(([title]) => !files.includes(title))),
            "The files to revise": files.join("\n"),
            "Findings to fix": findingsList(findings),
          },
          reply: FIX_REPLY,
          may: (path) => files.includes(path),
        },
      ]),
  };
  return { judge: (work) => reviewLoop(work, loop) };
}

/** A plan that calls itself L1 gets no business-logic review, so the claim is not left to its author. */
async function reviewPlan(work: Work, material: Material): Promise<Opinion[]> {
  const role = PLAN_REVIEWER;
  const turn = await work.ask(role.name, { role, material, reply: PLAN_REVIEW });
  const file = `${work.folder}/plan.md`;
  const claimed = readPlan(material[file] ?? "").complexity;
  if (!turn.ok || turn.value.complexity === claimed) return [{ role, turn }];
  const { complexity, summary } = turn.value;
  const text = `The plan gives its complexity as ${claimed ?? "neither L1 nor L2"}, but the reviewer judges it ${complexity}. Make it ${complexity}, and plan accordingly. ${summary}`;
  return [{ role, turn, implied: [{ severity: claimed === "L2" ? "suggestion" : "must-fix", text, file }] }];
}

export const specReview = documentGate("spec", SPEC_FIXER, reviewedBy(SPEC_REVIEWER));
export const planReview = documentGate("plan", PLAN_FIXER, reviewPlan);
export const businessReview = documentGate("plan", PLAN_FIXER, reviewedBy(BUSINESS_REVIEWER));
