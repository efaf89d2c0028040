import type { Run } from "@whytrail/engine";
import { type PlayedRounds, playDebate, type Schedule } from "./play-rounds.ts";
import type { TurnContext } from "./play-turn.ts";
import { debateProgressSchema } from "./schema.ts";

class NotPlayed extends Error {}

/** The turns that were finished before a cancel, read from the log. Undefined if no agent had said anything. */
export async function replayDebate(
  run: Run,
  context: TurnContext,
  schedule: Schedule,
): Promise<PlayedRounds | undefined> {
  let shown: unknown;
  let hasReply = false;
  const stored = (name: string): string => {
    if (!run.recall(name)) throw new NotPlayed();
    return name;
  };
  const replay: Run = {
    ...run,
    step: (name, work, options) => run.step(stored(name), work, options),
    async call(name, call) {
      const outcome = await run.call(stored(name), call);
      hasReply ||= outcome.ok && outcome.reply.text.trim() !== "";
      return outcome;
    },
    say() {},
    show(progress) {
      shown = progress;
    },
  };
  try {
    return await playDebate(replay, context, schedule);
  } catch (error) {
    if (!(error instanceof NotPlayed)) throw error;
    const rounds = debateProgressSchema.parse(shown).rounds.slice(schedule.before.length);
    return hasReply ? { rounds, reason: "cancelled" } : undefined;
  }
}
