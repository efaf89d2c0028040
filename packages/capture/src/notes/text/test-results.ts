import type { Test } from "@whytrail/history";

const STRING = String.raw`"(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-f]{4})*"`;
/** A function, since every commit loads this file and few have a run's note. */
const testResultPattern = (): RegExp => new RegExp(String.raw`^\*\*Ran\*\*: (${STRING}) → (${STRING})$`, "u");

export const testResultLine = ({ command, result }: Test): string =>
  `**Ran**: ${JSON.stringify(command)} → ${JSON.stringify(result)}`;

/** A model's words must not pass for a test's result. */
export const escapeTestResults = (text: string): string => text.replace(/^(?=\*\*Ran\*\*)/gm, "\\");

/** Splits a run's note into its test results and the rest. */
export function readTestResults(text: string): { tests: Test[]; rest: string } {
  const tests: Test[] = [];
  const pattern = testResultPattern();
  const rest = text.split("\n").filter((line) => {
    const [, command, result] = pattern.exec(line) ?? [];
    if (command && result) tests.push({ command: JSON.parse(command), result: JSON.parse(result) });
    return !command;
  });
  return { tests, rest: rest.join("\n") };
}
