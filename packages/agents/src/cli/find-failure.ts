import { stripVTControlCharacters } from "node:util";
import type { ProcessOutcome } from "@whytrail/system";
import { causeOfText } from "../failure-cause.ts";
import type { FailureCause } from "../types.ts";
import type { Dialect } from "./dialect.ts";
import type { Transcript } from "./transcript.ts";

export const MAX_OUTPUT_MB = 64;
const MAX_DETAIL_CHARS = 600;

interface CallDetails {
  name: string;
  program: string;
  dialect: Dialect;
  timeoutMs: number;
}

interface Failure {
  cause: FailureCause;
  message: string;
}

/** Cut between words: half a secret would get past the redactor. */
function shortenDetail(text: string): string {
  const words = stripVTControlCharacters(text).trim().split(/\s+/).join(" ");
  if (words.length <= MAX_DETAIL_CHARS) return words;
  return `${words.slice(0, words.lastIndexOf(" ", MAX_DETAIL_CHARS) + 1)}…`;
}

function failureFromStderr(lines: string[], outcome: ProcessOutcome | undefined): Failure {
  const telling = lines.find((line) => causeOfText(line) !== "failed");
  if (telling) return { cause: causeOfText(telling), message: telling };
  const ending = outcome?.signal ? `It was ended by ${outcome.signal}.` : `Exit code ${outcome?.exitCode}.`;
  const errors = lines.filter((line) => /^(error|unknown)\b/i.test(line));
  return { cause: "failed", message: [ending, ...(errors.length > 0 ? errors : lines.slice(-3))].join(" ") };
}

/** A call succeeded only if the CLI said that it finished, reported no failure, and exited with 0. */
export function findFailure(
  transcript: Transcript,
  outcome: ProcessOutcome | undefined,
  { name, program, dialect, timeoutMs }: CallDetails,
): Failure | undefined {
  if (outcome?.ending === "not-found") {
    return { cause: "not-installed", message: `${name} is not installed: ${program} cannot be run.` };
  }
  if (outcome?.ending === "flooded") {
    return { cause: "failed", message: `${name} printed more than ${MAX_OUTPUT_MB} MB, and was stopped.` };
  }
  if (outcome?.ending === "timeout" && !transcript.failure) {
    return { cause: "timeout", message: `${name} did not finish within ${timeoutMs / 1000} s.` };
  }
  if (!transcript.failure && transcript.reply !== undefined && outcome?.exitCode === 0) return undefined;

  const { cause: told, message } = transcript.failure?.message
    ? transcript.failure
    : failureFromStderr(transcript.stderr, outcome);
  const cause = told === "failed" ? (dialect.exitCodes?.[outcome?.exitCode ?? 0] ?? told) : told;
  const openings: Partial<Record<FailureCause, string>> = {
    auth: `is not signed in, or was refused. ${dialect.login}`,
    "rate-limit": "has reached a rate or usage limit.",
    "lost-conversation": "no longer has that conversation.",
    "too-large": "found the prompt too large.",
  };
  return { cause, message: `${name} ${openings[cause] ?? "failed."} (${shortenDetail(message)})` };
}
