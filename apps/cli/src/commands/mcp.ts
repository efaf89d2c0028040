import { createRequire } from "node:module";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { tell } from "../output.ts";

export function registerMcp(program: Command): void {
  program
    .command("mcp")
    .summary("serve the history to a coding agent")
    .description(
      "Run an MCP server on stdin and stdout, until stdin closes. `init --agent` has an agent start it.",
    )
    .addHelpText("after", examples("whytrail init --agent claude", "whytrail -C ~/project mcp"))
    .action(async (_options: unknown, command: Command) => {
      if (process.stdin.isTTY) tell("whytrail: waiting for an MCP client on stdin. Ctrl-D stops it.");
      const { serve }: typeof import("../mcp/server.ts") = createRequire(import.meta.filename)(
        "./mcp/server.cjs",
      );
      await serve(workingDir(command));
    });
}
