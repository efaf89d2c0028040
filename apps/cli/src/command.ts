import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";

/** The folder to work in: `-C`, or the current one. */
export function workingDir(command: Command): string {
  return resolve(command.optsWithGlobals<{ C?: string }>().C ?? ".");
}

/** Text for `addHelpText("after", …)`. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value);
    const range = max === Number.MAX_SAFE_INTEGER ? `${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Give a whole number, ${range}.`);
  };
}
