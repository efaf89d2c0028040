import { debateHeadline, debateResultSchema } from "@whytrail/debate";
import type { RunState } from "@whytrail/engine";
import { reviewHeadline, reviewResultSchema } from "@whytrail/review";
import { firstLetters } from "@whytrail/system/wording";
import { count, paint, printable } from "../output.ts";
import { duration } from "./spinners.ts";

const TITLE_IN_LIST = 70;

/** How a finished debate or review came out. */
function describeOutcome({ kind, result }: RunState): string | null {
  const review = kind === "review" ? reviewResultSchema.safeParse(result).data : undefined;
  if (review) return reviewHeadline(review);
  const debate = kind === "debate" ? debateResultSchema.safeParse(result).data : undefined;
  return debate ? debateHeadline(debate).toLowerCase() : null;
}

/** A run without its input, progress and result, which may be large. */
export function runSummary(state: RunState) {
  const { id, kind, title, status, cwd, created_at, updated_at, elapsed_ms, usage, budget } = state;
  const { recorded_at = null, error = null, question = null } = state;
  const times = { created_at, updated_at, recorded_at, elapsed_ms };
  return {
    id,
    kind,
    title,
    status,
    outcome: describeOutcome(state),
    cwd,
    ...times,
    usage,
    budget,
    error,
    question,
  };
}

export function listLines(runs: readonly RunState[]): string[] {
  const idWidth = Math.max(...runs.map(({ id }) => id.length));
  const statusWidth = Math.max(...runs.map(({ status }) => status.length));
  return runs.map((run) => {
    const { id, status, created_at, title } = run;
    const outcome = describeOutcome(run);
    const shown = firstLetters(printable(title), TITLE_IN_LIST);
    const day = paint("dim", created_at.slice(0, 10));
    return `${paint("bold", id.padEnd(idWidth))}  ${status.padEnd(statusWidth)}  ${day}  ${shown}${outcome ? ` (${outcome})` : ""}`;
  });
}

export function runHeading({ id, title, status, elapsed_ms, usage, recorded_at }: RunState): string {
  const tokens = usage.input_tokens + usage.output_tokens;
  const facts = [
    status,
    duration(elapsed_ms),
    count(usage.calls, "call"),
    tokens > 0 && count(tokens, "token"),
    usage.cost_usd !== null && `$${usage.cost_usd.toFixed(2)}`,
    recorded_at && "recorded",
  ];
  return `${paint("bold", id)}  ${printable(title)}\n${paint("dim", facts.filter(Boolean).join(" · "))}`;
}

export function replyText({ agent, name, text }: { agent: string; name: string; text: string }): string {
  return `── ${agent} (${name}) ──\n${text.trim()}`;
}
