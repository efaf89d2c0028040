import { scriptsRunBy } from "./scripts.ts";

const FORWARDS = /^(?:npm|pnpm|yarn|bun) (?:run )?[\w:-]+$/;
const LAUNCHER = String.raw`(?:\w+=\S*|cross-env|npx|nyc|c8|\w+ (?:run|exec)|\S*python[\d.]* -m|-\S+) `;
/** Without its flag, cargo stops at the first test program that fails. */
const RUNNER = String.raw`jest|vitest|mocha|pytest|unittest|go test|cargo test .*--no-fail-fast|(?:node|tsx) (?:\S+ )*--test`;
const CALLS_RUNNER = new RegExp(String.raw`^(?=[^;&|\n]*$)(?:${LAUNCHER})*(?:\S*/)?(?:${RUNNER})(?!\S)`);

/** Whether a command is one call of a known test runner and nothing else, so that it has no later step to leave out. */
export function isLoneRunner(root: string, command: string): boolean {
  const scripts = scriptsRunBy(root, command).map(({ text }) => text.trim());
  const last = scripts.at(-1) ?? command;
  return CALLS_RUNNER.test(last) && [command, ...scripts].slice(0, -1).every((line) => FORWARDS.test(line));
}
