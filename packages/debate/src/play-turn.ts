import { addUsage, composePrompt, type Run, type Turn, takeTurn } from "@whytrail/engine";
import { oneLine } from "@whytrail/system/wording";
import type { Voice } from "./plan.ts";
import { turnTask } from "./prompts/task.ts";
import { debateTranscript } from "./prompts/transcript.ts";
import { concedes } from "./reply/concession.ts";
import { replyForm, whyAskAgain } from "./reply/form.ts";
import type { RoundSummary } from "./reply/summary.ts";
import type { DebateRound, DebateTurn, Remark } from "./schema.ts";
import { usableTurns } from "./usable-turns.ts";

/** What every turn of a debate is given. */
export interface TurnContext {
  topic: string;
  briefing: string;
  instructions: Record<Voice["role"], string>;
  isFullstack: boolean;
  remarks: readonly Remark[];
}

/** `take` ends the names of the turn's steps, and tells apart the times that one round was begun. */
type TurnPlace = Omit<DebateRound, "turns"> & { take: string };

const POINT_LENGTH = 200;

/** One agent's turn. Each is a new conversation, so an agent that plays both roles has no stake in its own plan. */
export async function playDebateTurn(
  run: Run,
  context: TurnContext,
  { round, kind, closing, take }: TurnPlace,
  voice: Voice,
  earlier: readonly DebateRound[],
): Promise<DebateTurn> {
  const { role, side } = voice;
  const { isFullstack, remarks } = context;
  const reply = replyForm(kind, closing);
  const prompt = (again?: { text: string; doubt: string }) => {
    const speeches = usableTurns(earlier);
    const own = speeches.filter((speech) => speech.side === side);
    const hasPlan = own.some((speech) => speech.kind === "propose");
    const isChallenged = own.some((speech) => speech.round === round - 1 && !speech.concedes);
    const hasRemarks = remarks.length > 0;
    const task = turnTask({ round, kind, closing, side, isFullstack, hasPlan, isChallenged, hasRemarks });
    return composePrompt(run.redactor, {
      instructions: context.instructions[role],
      briefing: context.briefing,
      material: {
        Topic: context.topic,
        ...debateTranscript(speeches, remarks, isFullstack),
        "Your first reply": again?.text,
      },
      reply: [task, again?.doubt, reply.instructions].filter(Boolean).join("\n\n"),
    });
  };
  const name = `${closing ? "closing" : "round"}-${round}/${side}${take}`;
  const request = { step: kind, access: "read", reply } as const;
  const first = await takeTurn(run, name, { ...request, agent: voice.agent, prompt });
  const doubt = first.ok && whyAskAgain(first.value, first.text, kind);
  if (!doubt) return toDebateTurn(first, voice, kind);

  run.say(`${first.agent} is asked to restate its reply in round ${round}.`);
  const second = await takeTurn(run, `${name}/restate`, {
    ...request,
    agent: first.agent,
    prompt: () => prompt({ text: first.text, doubt }),
  });
  const spent = {
    usage: addUsage(first.usage, second.usage),
    duration_ms: first.duration_ms + second.duration_ms,
    attempts: first.attempts + second.attempts,
  };
  // If restating fails, the first reply is kept, and it never counts as a concession.
  if (!second.ok && !second.isBlocked) return { ...toDebateTurn(first, voice, kind), ...spent };
  return {
    ...toDebateTurn(second, voice, kind),
    ...spent,
    substituted: first.substituted ?? second.substituted,
    degraded: first.degraded ?? second.degraded,
    first_reply: first.text,
  };
}

function toDebateTurn(
  turn: Turn<RoundSummary>,
  { role, side }: Voice,
  kind: DebateRound["kind"],
): DebateTurn {
  if (!turn.ok) {
    const { ok, reason, isBlocked, ...facts } = turn;
    const point = oneLine(isBlocked ? reason : `No usable reply. ${reason}`, POINT_LENGTH);
    const failure = { parsed: false, error: reason, ...(isBlocked && { blocked: reason }) };
    return { role, side, ...facts, ...failure, length: 0, concedes: false, point };
  }
  const { ok, value, ...facts } = turn;
  const point = oneLine(
    value[kind] ?? (concedes(value) ? "No critical risk." : "No clear verdict."),
    POINT_LENGTH,
  );
  return { role, side, ...facts, ...value, concedes: kind === "challenge" && concedes(value), point };
}
