import { errorCode, errorMessage } from "@whytrail/git";
import { createRedactor } from "@whytrail/redact";
import { CommanderError } from "commander";
import { tell } from "./output.ts";
import { createProgram } from "./program.ts";

const FAILURE = 1;
const WRONG_CALL = 2;

function report(error: unknown): void {
  // Commander has already printed its own message.
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL;
    return;
  }
  const detail = process.env.WHYTRAIL_DEBUG && error instanceof Error ? error.stack : undefined;
  tell(`whytrail: ${createRedactor().text(detail ?? errorMessage(error))}`);
  process.exitCode = FAILURE;
}

// `whytrail history | head` closes the pipe early, which is no failure.
process.stdout.on("error", (error) => {
  if (errorCode(error) !== "EPIPE") report(error);
  process.exit();
});

createProgram().parseAsync().catch(report);
