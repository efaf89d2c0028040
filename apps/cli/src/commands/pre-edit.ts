import type { Command } from "commander";
import { runHook } from "../agent-hook/run.ts";

export function registerPreEdit(program: Command): void {
  program
    .command("pre-edit", { hidden: true })
    .description("Answer Claude Code's edit hook, as `agent-hook claude before-edit` does.")
    .action(() => runHook("claude", "before-edit"));
}
