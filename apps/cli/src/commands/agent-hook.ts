import { json } from "node:stream/consumers";
import type { Command } from "commander";
import { answerHook } from "../agent-hook/answer.ts";

/** After this long, a command that waits for the hook goes through unasked. */
const DEADLINE_MS = 5000;

export function registerAgentHook(program: Command): void {
  program
    .command("agent-hook", { hidden: true })
    .description("Answer a coding agent's hook, whose payload is on stdin. `init --agent` adds the hooks.")
    .argument("[agent]")
    .argument("[moment]")
    // Some agents take exit code 2 for a refusal, so a call that a later release wrote must not be an error.
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async (agent = "", moment = "") => {
      const signal = AbortSignal.timeout(DEADLINE_MS);
      if (moment.startsWith("before-")) signal.addEventListener("abort", () => setImmediate(process.exit, 0));
      const reply = await json(process.stdin)
        .then((payload) => answerHook(agent, moment, payload, signal))
        .catch((error: unknown) => {
          if (process.env.WHYTRAIL_DEBUG) console.error(error);
        });
      process.stdout.write(reply ? `${JSON.stringify(reply)}\n` : "", () => process.exit(0));
    });
}
