import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { findRepo, NotARepository, NoWorkTree } from "@whytrail/git";
import { projectRedactor } from "@whytrail/history";
import { createRedactor, type Redactor } from "@whytrail/redact";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { tell } from "../output.ts";
import { redactRecordStream, redactTextStream } from "../redact-stream/filter.ts";

function hasGitAbove(folder: string): boolean {
  return existsSync(join(folder, ".git")) || (dirname(folder) !== folder && hasGitAbove(dirname(folder)));
}

/** The project's redactor, or the plain one outside a project. A project that cannot be read is an error. */
async function redactorFor(folder: string): Promise<Redactor> {
  const repo = await findRepo(folder).catch((error: unknown) => {
    // Going on without the project's deny list would let its secrets through.
    const unreadable =
      hasGitAbove(folder) && !(error instanceof NotARepository || error instanceof NoWorkTree);
    if (unreadable || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw error;
  });
  return repo ? projectRedactor(repo) : createRedactor();
}

export function registerRedact(program: Command): void {
  program
    .command("redact")
    .description("copy stdin to stdout with every secret replaced by [REDACTED]")
    .option("-z, --null", "read and write NUL-separated records, and redact each by itself")
    .addHelpText(
      "after",
      examples("whytrail redact < build.log > shareable.log", "git log -z --format=%B | whytrail redact -z"),
    )
    .action(async (options: { null?: true }, command: Command) => {
      const redactor = await redactorFor(workingDir(command));
      if (process.stdin.isTTY) tell("Reading from the terminal. End with Ctrl-D, or pipe text in.");
      for await (const bytes of (options.null ? redactRecordStream : redactTextStream)(
        process.stdin,
        redactor,
      )) {
        if (!process.stdout.write(bytes)) await once(process.stdout, "drain");
      }
    });
}
