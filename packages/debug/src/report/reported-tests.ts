import { join } from "node:path";
import { type CommandResult, commandForTest } from "@whytrail/workspace";
import { runOnTree } from "../commands.ts";
import type { DebugContext, ReportedFile } from "../context.ts";
import { type FailingFile, failingFiles } from "../judge-results/classify-report.ts";
import { judgeGreen } from "../judge-results/red-green.ts";
import { failingTests, judgeSuite, oldFailures, testList } from "../suite/compare-runs.ts";
import { isSameTest, ownName, testsNamedIn } from "../suite/test-names.ts";
import { commandTranscript, exitText } from "../text/sentences.ts";
import { type BugReport, isFile } from "./read-report.ts";
import { findTestsNamedWithoutFile, type NamedFile } from "./tests-without-file.ts";

const SKIPPED = /# (?:SKIP|TODO)\b|^\s*[﹣↓○-] |\bSKIPPED\b|\.\.\. skipped/;
const OUTPUT_LENGTH = 3000;

/** Runs the test files that the report names as failing, since the suite may not include them. */
export async function runReportedTests(
  debugging: DebugContext,
  { text, testFile, testName }: BugReport,
): Promise<void> {
  const { run, input, record, workspace, commands, outputs } = debugging;
  const withCommand = (file: NamedFile) => ({
    ...file,
    command: commandForTest(workspace.root, commands, file.path),
  });
  const files = await run.step("reported/files", () => {
    // Without --repro, a report that is only a test's path has been run already, as the reproduction.
    const given = testFile && input.repro ? [{ path: testFile, names: testName ? [testName] : [] }] : [];
    const named = testFile ? given : failingFiles(text, (path) => isFile(join(run.cwd, path)));
    return named.map(withCommand);
  });
  const seen = [...(record.reproduction?.runs ?? []), record.baseline ?? []].flat();
  const alone = await run.step("reported/named-alone", async () => {
    const known = [...debugging.reported, ...files.flatMap(({ names }) => names)];
    const found = testFile
      ? { files: [], lost: [] }
      : await findTestsNamedWithoutFile(debugging, text, known);
    const more = found.files.filter(({ path }) => !files.some((file) => file.path === path));
    return { ...found, files: more.map(withCommand) };
  });
  for (const [at, { command, isGuess, ...file }] of [...files, ...alone.files].entries()) {
    const cannotRun = (why: string): void => {
      debugging.unrunnable ??= `The report names ${[file.path, ...file.names.slice(0, 1)].join(" > ")} as failing, but ${why}, so no fix can be verified.`;
    };
    if (!command) {
      const isSeen =
        seen.some((result) => mentionsFile(result, file)) || (!file.names[0] && debugging.reported[0]);
      if (!isSeen && !isGuess) cannotRun("no known command runs it (give one with --repro)");
      continue;
    }
    const known = seen.find((result) => result.command === command);
    const before = known ?? (await runOnTree(debugging, `reported/${at + 1}`, workspace.start.tree, command));
    const failing = failingTests(before);
    const isMeant = (test: string): boolean => file.names.some((name) => isSameTest(test, name));
    const tests = [...new Set([...failing.filter(isMeant), ...testsNamedIn(text, failing)])];
    if (isGuess && tests.length === 0) continue;
    if (before.ending === "not-found") cannotRun(`\`${command}\` cannot run (${exitText(before)})`);
    else if (wasNotRun(before, file)) cannotRun(`\`${command}\` does not run it here`);
    if (!known && tests.some((test) => !debugging.reported.includes(test)) && at < 3)
      outputs[`reported-${at + 1}`] = commandTranscript(before, OUTPUT_LENGTH);
    debugging.reported = [...new Set([...debugging.reported, ...tests])];
    debugging.reportedFiles.push({ ...file, before, tests });
  }
  // A test's name may be built at run time and so be in no file. It is not missing if an output has it, or the report gave a file.
  const outputsSeen = [...seen, ...debugging.reportedFiles.map(({ before }) => before)].map(
    ({ output }) => output,
  );
  const lost = alone.lost.find((name) => !outputsSeen.some((output) => output.includes(ownName(name))));
  if (lost && !input.repro && files.length === 0)
    debugging.unrunnable ??= `The report names "${lost}" as failing, but no test of that name was found, so no fix can be verified. Name its file, or give a command that runs it with --repro.`;
}

function mentionsFile({ command, output }: CommandResult, { path, names }: FailingFile): boolean {
  const text = `${command}\n${output}`;
  return text.includes(path) || (names.length > 0 && names.every((name) => text.includes(ownName(name))));
}

function wasNotRun({ tests, output }: CommandResult, { names }: FailingFile): boolean {
  if (!tests) return false;
  // A file that does not load has no tests either, and that may be the bug.
  if (tests.passed + tests.failed + tests.failing.length === 0) return true;
  const skipped = tests.skipped > 0 ? output.split("\n").filter((line) => SKIPPED.test(line)) : [];
  return names.some((name) => skipped.some((line) => line.includes(ownName(name))));
}

/** Why a file of the report is not mended. Its other tests may go on failing as they did. */
export function whyStillFailing(file: ReportedFile, after: CommandResult): string | undefined {
  const { before, tests, names, path } = file;
  const green = judgeGreen(before, after);
  if (green.ok) return undefined;
  const suite = judgeSuite(before, after);
  const passesAsBefore =
    names.length > 0 &&
    tests.length === 0 &&
    suite.verdict === "failed-before" &&
    suite.isCertain &&
    after.tests?.passed;
  const skipsMore = (after.tests?.skipped ?? 0) > (before.tests?.skipped ?? 0);
  if (!skipsMore && (passesAsBefore || oldFailures(before, after, tests))) return undefined;
  return `The test in the report still fails with the fix, in ${path}: ${testList(failingTests(after)) || green.reason}`;
}
