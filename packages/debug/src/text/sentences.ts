import { type CommandResult, trimOutput } from "@whytrail/workspace";
import type { ChainEvidence } from "../prompts/replies.ts";
import type { Attempt, DebugRecord, Hypothesis, Reproduction } from "../record/schema.ts";
import { showsFailure } from "../suite/test-names.ts";

export const exitText = ({ problem, exit_code }: CommandResult): string =>
  problem ?? `exit code ${exit_code}`;

const OUTPUT_LENGTH = 6000;

export const commandTranscript = (result: CommandResult, length = OUTPUT_LENGTH): string =>
  `$ ${result.command}\n${trimOutput(result.output, length)}\n[${exitText(result)}]`;

/** Leaves a file's name of each absolute path, since the rest is this machine's. */
export const withoutFolders = (text: string): string =>
  text.replace(/(?<![\w./:-])(?:file:\/\/|[A-Z]:)?[\\/](?:[^\s\\/'"]{1,255}[\\/]){1,50}/g, "");

const AT_HEAD = {
  "fails-too": "It fails on the last commit too, without the uncommitted changes.",
  "uncommitted-work": "It passes on the last commit alone, which points at the uncommitted changes.",
  unclear: "A run on the last commit alone did not show whether the uncommitted changes are the cause.",
};

export function reproductionText(reproduction: Reproduction | undefined): string {
  if (!reproduction || reproduction.verdict === "not-run") {
    const [tried] = reproduction?.runs ?? [];
    return tried
      ? `\`${tried.command}\` could not run: ${exitText(tried)}`
      : "No command reproduces the bug.";
  }
  const { verdict, command, runs, at_head, test } = reproduction;
  const label = { reproduced: "Reproduced", flaky: "Flaky", "not-reproduced": "Not reproduced" }[verdict];
  const failures = runs.filter((result) => showsFailure(result, test)).length;
  const count = `${label}: ${test ? `"${test}" under ` : ""}\`${command}\` failed in ${failures} of ${runs.length} runs.`;
  return at_head ? `${count} ${AT_HEAD[at_head.verdict]}` : count;
}

export const earlierCommits = (count: number): string =>
  `${count} earlier ${count === 1 ? "commit" : "commits"} that no remote was known to have`;

export const environmentLines = ({ environment }: DebugRecord): string[] =>
  environment.map(({ name, value, ok }) => `${name}: ${value}${ok ? "" : " (check this)"}`);

export const historyLines = ({ history }: DebugRecord): string[] => [
  ...(history?.commits ?? []).map(({ sha, date, subject }) => `${sha.slice(0, 8)} ${date} ${subject}`),
  ...(history?.pull_requests ?? []).map(({ title, url }) => `${title} (${url})`),
];

const STATES: Record<Hypothesis["state"], string> = {
  open: "not tested",
  confirmed: "confirmed",
  refuted: "refuted",
  unproven: "not proven",
  "fix-failed": "its fix failed",
};

export const hypothesisLine = ({ id, claim, place, state, reason }: Hypothesis): string =>
  `${id}, ${STATES[state]}: ${claim} (${place.path}:${place.line}). ${reason ?? ""}`.trim();

export const evidenceText = ({ path, line, output, quote }: ChainEvidence): string =>
  `${path ? `${path}:${line}` : `output ${output}`}: ${quote}`;

/** Only what the engine saw. */
export function testsText(attempt: Attempt): string {
  const { test_file, test_name, repro, suite, suite_verdict, is_uncompared } = attempt;
  const failing = suite?.tests?.failing ?? [];
  const suiteText = {
    passed: `The suite (\`${suite?.command}\`) passes.`,
    "failed-before": `The suite (\`${suite?.command}\`) does not pass, and did not before the fix${failing.length > 0 ? `. Still failing: ${failing.slice(0, 10).join("; ")}` : ""}.`,
    failed: `The suite (\`${suite?.command}\`) fails.`,
    none: "The project has no test command, so no suite was run.",
  }[suite_verdict ?? "none"];
  return [
    `${test_file} ("${test_name}") failed before the fix and passes with it.`,
    repro &&
      `The reproduction (\`${repro.command}\`) ${repro.passed ? "passes" : "now fails only in other tests, which failed before"}.`,
    suiteText,
    is_uncompared &&
      "It may stop early, or does not say which tests fail, so the fix may have broken others.",
  ]
    .filter(Boolean)
    .join(" ");
}
