import type { Gate } from "../../gate.ts";
import type { Finding } from "../../schema.ts";
import { Board } from "./board.ts";
import { readCases } from "./cases.ts";
import { testLoop } from "./loop.ts";
import { verdictOf } from "./report.ts";
import { CASES_FILE } from "./schema.ts";

export const testFix: Gate = {
  async judge(work) {
    const file = `${work.folder}/${CASES_FILE}`;
    const { cases, problems } = readCases((await work.read("cases", CASES_FILE)) ?? "");
    if (problems.length > 0) {
      const findings = problems.map(
        ({ text }): Finding => ({ severity: "must-fix", text, file, by: ["test-fix"] }),
      );
      return { passed: false, reason: `${CASES_FILE}: ${problems[0]?.text}`, findings };
    }
    const approval = await work.approve(
      cases.map(({ id, command }) => ({ command, purpose: `test case ${id}` })),
    );
    if (!approval.ok) return { passed: false, reason: `No case was run. ${approval.reason}` };
    const board = new Board(cases);
    return verdictOf(board, await testLoop(work, board), work);
  },
};
