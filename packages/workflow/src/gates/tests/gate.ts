import type { Gate } from "../../gate.ts";
import type { GateFinding } from "../../schema.ts";
import { CaseBoard } from "./board.ts";
import { readCases } from "./cases.ts";
import { testLoop } from "./loop.ts";
import { casesVerdict } from "./report.ts";
import { CASES_FILE } from "./schema.ts";

export const testFix: Gate = {
  async judge(work) {
    const file = `${work.folder}/${CASES_FILE}`;
    const { cases, problems } = readCases((await work.read("cases", CASES_FILE)) ?? "");
    if (problems.length > 0) {
      const findings = problems.map(
        ({ text }): GateFinding => ({ severity: "must-fix", text, file, by: ["test-fix"] }),
      );
      return { passed: false, reason: `${CASES_FILE}: ${problems[0]?.text}`, findings };
    }
    const approval = await work.approve(
      cases.map(({ id, command }) => ({ command, purpose: `test case ${id}` })),
    );
    if (!approval.ok) return { passed: false, reason: `No case was run. ${approval.reason}` };
    const board = new CaseBoard(cases);
    return casesVerdict(board, await testLoop(work, board), work);
  },
};
