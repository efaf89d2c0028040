import { link } from "@whytrail/setup";
import type { Command } from "commander";
import { workingDir } from "../command.ts";
import { INSTALLATION } from "../installation.ts";

export function registerLink(program: Command): void {
  program
    .command("link", { hidden: true })
    .description(
      "Point this clone's hooks at this installation. The line that `init` adds to a hook runs it.",
    )
    .action((_options: unknown, command: Command) => link(workingDir(command), INSTALLATION));
}
