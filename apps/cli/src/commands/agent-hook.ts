import type { Command } from "commander";
import { runHook } from "../agent-hook/run.ts";

export function registerAgentHook(program: Command): void {
  program
    .command("agent-hook", { hidden: true })
    .description("Answer a coding agent's hook, whose payload is on stdin. `init --agent` adds the hooks.")
    .argument("[agent]")
    .argument("[moment]")
    // Some agents take exit code 2 for a refusal, so a call that a later release wrote must not be an error.
    .allowUnknownOption()
    .allowExcessArguments()
    .action((agent = "", moment = "") => runHook(agent, moment));
}
