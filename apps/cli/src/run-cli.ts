import { allowReaderThread } from "@whytrail/search/thread";
import { BadArguments, errorCode, errorMessage } from "@whytrail/system";
import { Command, CommanderError, Help } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { examples } from "./command.ts";
import { commandName } from "./command-name.ts";
import { tell } from "./output.ts";

/** Commands by their heading in `--help`, and then by their name. */
export type CommandGroups = Record<string, Record<string, () => Promise<(program: Command) => void>>>;

const FAILURE = 1;
const WRONG_CALL = 2;

export function runCli(groups: CommandGroups): void {
  // `whytrail history | head` closes the pipe early, which is no failure.
  process.stdout.on("error", async (error) => {
    if (errorCode(error) !== "EPIPE") await report(error);
    process.exit();
  });
  allowReaderThread(import.meta.dirname);
  parse(groups).catch(report);
}

async function parse(groups: CommandGroups): Promise<void> {
  const program = rootCommand();
  const name = commandName(process.argv);
  // The help, and the hint for a mistyped name, need them all.
  const loadAll = !Object.values(groups).some((commands) => Object.hasOwn(commands, name));
  for (const [heading, commands] of Object.entries(groups)) {
    program.commandsGroup(`${heading}:`);
    for (const [key, load] of Object.entries(commands)) if (loadAll || key === name) (await load())(program);
  }
  program.commandsGroup("More:").helpCommand(true);
  await program.parseAsync(process.argv.map(asText));
}

/** Commander would read `-Vite` in a query or a note as `-V`, and `-Cache` as `-C ache`. A space makes it text. */
function asText(argument: string, at: number, argv: readonly string[]): string {
  const isAfterName = at > argv.indexOf(commandName(argv), 2) && !commandName(argv).startsWith("-");
  return isAfterName && !argv.slice(0, at).includes("--") && /^-(?:[Vh].|C[^./])/s.test(argument)
    ? ` ${argument}`
    : argument;
}

function rootCommand(): Command {
  return new Command("whytrail")
    .description(manifest.description)
    .version(manifest.version)
    .option("-C <dir>", "run as if started in <dir>")
    .configureHelp({
      showGlobalOptions: true,
      // Nearly every command has options, and saying so on each line squeezes the descriptions.
      subcommandTerm: (command) => new Help().subcommandTerm(command).replace(" [options]", ""),
    })
    .showHelpAfterError("Add --help to see how to call it.")
    .exitOverride()
    .addHelpText(
      "after",
      examples(
        "whytrail init",
        'whytrail log "Keep jobs in Postgres, because one backup covers both"',
        'whytrail search "why not redis"',
        "whytrail why src/queue.ts:42",
        "whytrail dashboard",
      ),
    );
}

async function report(error: unknown): Promise<void> {
  // Commander has already printed its own message.
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL;
    return;
  }
  process.exitCode = error instanceof BadArguments ? WRONG_CALL : FAILURE;
  const { createRedactor } = await import("./search-lazy.ts");
  const detail = process.env.WHYTRAIL_DEBUG && error instanceof Error ? error.stack : undefined;
  tell(`whytrail: ${createRedactor().text(detail ?? errorMessage(error))}`);
}
