import type { Run } from "@whytrail/engine";
import type { PlannedRound } from "./plan.ts";
import { playDebateTurn, type TurnContext } from "./play-turn.ts";
import type { StopReason } from "./round.ts";
import type { DebateProgress, DebateRound, DebateTurn, ShownRound } from "./schema.ts";
import { shouldStop } from "./stop.ts";
import { roundName } from "./usable-turns.ts";

/** The rounds of a new debate, or those that a Continue adds. */
export interface Schedule {
  plan: PlannedRound[];
  /** Who gives the closing ruling. */
  judges: PlannedRound["voices"];
  /** The rounds from before the last Continue. */
  before: readonly DebateRound[];
  /** Part of the steps' names, so that rounds which were cancelled are played afresh. */
  sitting: string;
}

export interface PlayedRounds {
  rounds: DebateRound[];
  reason: StopReason;
}

/** Throws if no call was answered. Failed calls are stored like any step, so each Resume calls under new names. */
export async function playDebate(run: Run, context: TurnContext, schedule: Schedule): Promise<PlayedRounds> {
  for (let take = 0; ; take++) {
    const played = await playRounds(
      run,
      context,
      schedule,
      `${schedule.sitting}${take > 0 ? `/take-${take}` : ""}`,
    );
    const turns = played.rounds.flatMap((round) => round.turns);
    if (turns.some(({ text }) => text.trim())) return played;
    const failure = `round-${schedule.plan[0]?.round}${schedule.sitting}/failed-${take}`;
    if (run.recall(failure)) continue;
    await run.step(failure, () => true);
    const causes = turns.flatMap(({ agent, error, degraded }) => [
      ...(degraded ? [`${degraded.agent ?? agent}: ${degraded.reason}`] : []),
      `${agent}: ${error}`,
    ]);
    const wayBack = schedule.before.length > 0 ? ["Cancel the run to go back to its earlier result."] : [];
    throw new Error(["Every call failed.", ...new Set(causes), ...wayBack].join("\n"));
  }
}

async function playRounds(
  run: Run,
  context: TurnContext,
  schedule: Schedule,
  take: string,
): Promise<PlayedRounds> {
  const { before, judges } = schedule;
  let plan: ShownRound[] = schedule.plan;
  const rounds: DebateRound[] = [];
  const show = (...current: DebateRound[]): void =>
    run.show({ plan, rounds: [...before, ...rounds, ...current] } satisfies DebateProgress);

  async function play({ voices, ...place }: ShownRound): Promise<StopReason | null> {
    const arrived: (DebateTurn | undefined)[] = [];
    show();
    const playing = voices.map(async (voice, at) => {
      const turn = await playDebateTurn(run, context, { ...place, take }, voice, [...before, ...rounds]);
      arrived[at] = turn;
      show({ ...place, turns: arrived.filter((one) => one !== undefined) });
      const what = `${place.closing ? "" : `, ${place.kind}`}${voices.length > 1 ? ` (${voice.side})` : ""}`;
      run.say(`${roundName(place)}${what}, ${turn.agent}: ${turn.point}`);
      return turn;
    });
    // When one side's turn is stopped, the other's must still be shown.
    await Promise.allSettled(playing);
    rounds.push({ ...place, turns: await Promise.all(playing) });
    return shouldStop(rounds, schedule.plan.length);
  }

  for (const { round, kind, voices } of schedule.plan) {
    const reason = await play({ round, kind, voices });
    if (!reason) continue;
    const needsRuling =
      kind !== "challenge" && round > 1 && rounds.at(-1)?.turns.some(({ parsed }) => parsed);
    if (!needsRuling || reason === "blocked") return { rounds, reason };
    const ruling = { round, kind: "challenge", closing: true, voices: judges } as const;
    plan = [...plan.filter((planned) => planned.round <= round), ruling];
    return { rounds, reason: (await play(ruling)) ?? reason };
  }
  throw new Error("The debate's plan is shorter than its cap.");
}
