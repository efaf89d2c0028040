import { statSync } from "node:fs";
import { join } from "node:path";
import { isTestFile, readIssue } from "@whytrail/workspace";
import { type DebugRun, markPhase } from "../context.ts";
import { classifyReport } from "../judge-results/classify-report.ts";

/** The bug as it was reported. */
export interface BugReport {
  text: string;
  testFile?: string | undefined;
  /** The one test of that file that is meant. */
  testName?: string | undefined;
  /** A test file that a stack trace runs through. */
  tracedTest?: string | undefined;
}

const KINDS = { trace: "A stack trace.", description: "A description." };

export async function readReport(debugRun: DebugRun): Promise<BugReport> {
  const { run, input, record } = debugRun;
  markPhase(debugRun, "triage", "running");
  const found = await run.step("triage", () =>
    classifyReport(input.problem, (path) => isFile(join(run.cwd, path))),
  );
  record.input_kind = found.kind;
  if (found.kind !== "issue") {
    markPhase(
      debugRun,
      "triage",
      "done",
      found.kind === "test" ? `A test: ${found.path}.` : KINDS[found.kind],
    );
    const text = input.problem;
    if (found.kind === "test") return { text, testFile: found.path, testName: found.name };
    const paths = found.kind === "trace" ? found.frames.map(({ path }) => path) : [];
    // The outermost, since the others may be helpers.
    return {
      text,
      tracedTest: paths.findLast((path) => isTestFile(path) && !path.includes("node_modules/")),
    };
  }
  const { id, url, title, body, comments } = await run.step("issue", () =>
    readIssue(run.cwd, found.issue, run),
  );
  record.issue = { id, url, title };
  markPhase(debugRun, "triage", "done", `Issue ${id}: ${title}`);
  return { text: [title, body, ...comments.map((comment) => `A comment:\n${comment}`)].join("\n\n") };
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // Any words may be tried as a path.
    return false;
  }
}
