import { CONFIG_FILE } from "@whytrail/history";
import { type CommandResult, projectCommands, trimOutput } from "@whytrail/workspace";
import type { Work } from "../../gate.ts";
import { withoutMachinePaths } from "../local-paths.ts";
import { type CheckOutcome, checkFailed, checkPassed, combineOutcomes } from "./outcome.ts";

const PURPOSES = { lint: "lint the code", typecheck: "check the types", test: "run the tests" };
const NAMES = ["lint", "typecheck", "test"] as const;
const OUTPUT_CHARACTERS = 2000;
const DOES_NOTHING = /^(?:true|:|exit 0|echo\b[^;&|]*(?:(?:&&|;) ?(?:true|exit 0))?)$/;

type Name = (typeof NAMES)[number];

/**
 * Runs the project's lint, typecheck and tests. All run, so that one try shows all that is wrong. `isEarly` means
 * that tasks remain. Then having no tests is no fault, since a later task may bring them.
 */
export async function checkCommands(work: Work, { isEarly = false } = {}): Promise<CheckOutcome> {
  const commands = await work.step("commands", () => projectCommands(work.run.cwd, work.run.config));
  if (!commands.test && !isEarly)
    return checkFailed("test", `The project has no test command. Set commands.test in ${CONFIG_FILE}.`);
  const approval = await work.approve(
    NAMES.flatMap((name) => {
      const command = commands[name];
      return command ? [{ command, purpose: PURPOSES[name] }] : [];
    }),
  );
  if (!approval.ok) return checkFailed("commands", `The project's checks were not run. ${approval.reason}`);
  const outcomes: CheckOutcome[] = [];
  for (const name of NAMES) {
    const command = commands[name];
    if (!command) {
      outcomes.push(checkPassed(`No ${name} was run, since the project has no such command.`));
      continue;
    }
    work.show({ reason: `Running ${name}.` });
    const result = await work.command(name, command);
    const { passed, tests } = result;
    if (isEarly && (passed || (tests && tests.passed + tests.failed === 0 && result.ending === "exited")))
      continue;
    // Before the output is cut, since half a path is not recognised.
    outcomes.push(judgeCommand(name, { ...result, output: withoutMachinePaths(result.output, work.run) }));
  }
  return combineOutcomes(outcomes);
}

export function judgeCommand(name: Name, result: CommandResult): CheckOutcome {
  const { command, passed, problem, exit_code, output, tests } = result;
  const which = `The ${name} command, \`${command}\`,`;
  if (!passed) {
    const failing = tests?.failing.length ? ` Failing: ${tests.failing.slice(0, 10).join("; ")}.` : "";
    const text = `${which} failed. ${problem ?? `It exited with ${exit_code}.`}${failing}`;
    return checkFailed(name, `${text}\n${trimOutput(output, OUTPUT_CHARACTERS)}`.trim());
  }
  if (name !== "test") return checkPassed(`The ${name} passed.`);
  if (tests && tests.passed > 0) {
    const skipped = tests.skipped > 0 ? `, ${tests.skipped} skipped` : "";
    return checkPassed(`Tests: ${tests.passed} passed${skipped}.`);
  }
  if (tests?.skipped) return checkFailed(name, `${which} skipped every test. At least one must run.`);
  if (tests || doesNothing(result))
    return checkFailed(name, `${which} ran no test. Add tests, or correct commands.test in ${CONFIG_FILE}.`);
  return checkPassed(`${which} exited with 0. How many tests it ran could not be read from its output.`);
}

/** npm prints each script that it runs, after its name. */
function doesNothing({ command, output }: CommandResult): boolean {
  const scripts = [...output.matchAll(/^> .*\r?\n> (.*)/gm)].map(([, script = ""]) => script);
  return (scripts.length > 0 ? scripts : [command]).every((line) => DOES_NOTHING.test(line.trim()));
}
