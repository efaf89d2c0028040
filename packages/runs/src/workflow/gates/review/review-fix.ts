import type { Edited, Gate, Work } from "../../gate.ts";
import { CODE_FIXER } from "../../prompts/code-fixer.ts";
import { DEAD_CODE_REVIEWER } from "../../prompts/dead-code-reviewer.ts";
import { FILE_FIXER } from "../../prompts/file-fixer.ts";
import { INTEGRATION_REVIEWER } from "../../prompts/integration-reviewer.ts";
import { ROBUSTNESS_REVIEWER } from "../../prompts/robustness-reviewer.ts";
import { STANDARDS_REVIEWER } from "../../prompts/standards-reviewer.ts";
import { TASTE_REVIEWER } from "../../prompts/taste-reviewer.ts";
import type { Finding } from "../../schema.ts";
import { isCode } from "../fix.ts";
import { aboutCode, codeEdit, DIFF } from "./code.ts";
import { deadCodeTool } from "./dead-code.ts";
import { groupByFile } from "./findings.ts";
import { reviewedBy, reviewLoop, type Subject } from "./loop.ts";

const PANEL = [
  STANDARDS_REVIEWER,
  TASTE_REVIEWER,
  ROBUSTNESS_REVIEWER,
  DEAD_CODE_REVIEWER,
  INTEGRATION_REVIEWER,
];

/** What belongs to no one file of code waits for the others, since its fixer may touch any. */
async function fixByFile(work: Work, findings: Finding[], subject: Subject): Promise<Edited<unknown>[]> {
  // Each fixer can read its file, and the whole diff would be paid for once a file.
  const material = { ...subject.material, [DIFF]: undefined };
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
    const verdict = await reviewLoop(gateWork, {
      ...aboutCode(["spec.md", "plan.md"]),
      async review(work, material) {
        const withReport = { ...material, "The tool's report": await tool.report(work) };
        const opinions = PANEL.map((role) =>
          reviewedBy(role)(work, role === DEAD_CODE_REVIEWER ? withReport : material),
        );
        return (await Promise.all(opinions)).flat();
      },
      fix: fixByFile,
    });
    return { ...verdict, reason: `${verdict.reason} ${tool.note}`.trim() };
  },
};
