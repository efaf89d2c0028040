import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { examples } from "./command.ts";

const COMMANDS: ((program: Command) => void)[] = [];

export function createProgram(): Command {
  const program = new Command("whytrail")
    .description(manifest.description)
    .version(manifest.version)
    .option("-C <dir>", "run as if started in <dir>")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help to see how to call it.")
    .exitOverride()
    .addHelpText(
      "after",
      examples(
        "whytrail init",
        'whytrail log "Keep jobs in Postgres, because one backup covers both"',
        'whytrail search "why not redis"',
        "whytrail dashboard",
      ),
    );
  for (const register of COMMANDS) register(program);
  return program;
}
