import type { EditResult, Gate, Work } from "../../gate.ts";
import { CODE_FIXER } from "../../prompts/code-fixer.ts";
import { DEAD_CODE_REVIEWER } from "../../prompts/dead-code-reviewer.ts";
import { FILE_FIXER } from "../../prompts/file-fixer.ts";
import type { GateFinding } from "../../schema.ts";
import { isCode } from "../fix.ts";
import { codeEdit, fixTogether } from "./code.ts";
import { deadCodeTool } from "./dead-code.ts";
import { groupByFile } from "./findings.ts";
import { isCovered, jointOpinions, QUALITY_LENSES } from "./joint.ts";
import { type ReviewSubject, reviewedBy, reviewLoop } from "./loop.ts";
import { codeSubject } from "./subject.ts";

/** One fixer for each file, side by side. Findings without a file are fixed afterwards, since their fixer may touch any. */
async function fixByFile(
  work: Work,
  findings: GateFinding[],
  { material }: ReviewSubject,
): Promise<EditResult<unknown>[]> {
  const edits = [...groupByFile(findings)].flatMap(([file, own]) =>
    file && isCode(file)
      ? {
          ...codeEdit(FILE_FIXER, own, { ...material, "Your file": file }),
          may: (path: string) => path === file,
        }
      : [],
  );
  const rest = findings.filter(({ file }) => !file || !isCode(file));
  const byFile = await work.edit("fix", edits);
  return [
    ...byFile,
    ...(await work.edit("fix-rest", rest.length > 0 ? [codeEdit(CODE_FIXER, rest, material)] : [])),
  ];
}

/** `Work` limits how many agents run at once, so concurrency 1 is this same loop. */
export const reviewFix: Gate = {
  async judge(gateWork) {
    const tool = await deadCodeTool(gateWork);
    const isOneFixer = (): boolean =>
      gateWork.reviews.joint !== undefined && gateWork.run.config.roles?.[FILE_FIXER.name] === undefined;
    const verdict = await reviewLoop(gateWork, {
      subject: (work) => codeSubject(work, ["spec.md", "plan.md"]),
      async review(work, material) {
        const shares = await jointOpinions(work, "review-fix", material);
        const alone = QUALITY_LENSES.filter((lens) => !isCovered(lens, shares));
        const report = alone.includes(DEAD_CODE_REVIEWER) ? await tool.report(work) : undefined;
        const withReport = { ...material, "The tool's report": report };
        const opinions = alone.map((role) =>
          reviewedBy(role)(work, role === DEAD_CODE_REVIEWER ? withReport : material),
        );
        return [...shares, ...(await Promise.all(opinions)).flat()];
      },
      fix: (...given) => (isOneFixer() ? fixTogether : fixByFile)(...given),
    });
    return { ...verdict, reason: `${verdict.reason} ${tool.note}`.trim() };
  },
};
