import { oneLine } from "@whytrail/history/wording";
import { takeTurn } from "../engine/turn.ts";
import type { Run } from "../engine/types.ts";
import { composePrompt, type ReplyForm } from "../prompt/index.ts";
import { concedes } from "./concession.ts";
import { parseRoundSummary } from "./parse.ts";
import type { PlannedRound, RoundKind, Voice } from "./plan.ts";
import { formOf } from "./prompts/form.ts";
import { taskOf } from "./prompts/task.ts";
import { isUsable, type RoundSummary } from "./round.ts";
import type { DebateRound, DebateTurn } from "./schema.ts";
import { type Speech, speechesOf } from "./speeches.ts";

/** What every turn of a debate is given. */
export interface Stage {
  topic: string;
  briefing: string;
  instructions: Record<Voice["role"], string>;
}

const POINT_LENGTH = 200;
const NOUNS = { propose: "proposal", challenge: "challenge", respond: "response" };

/** One voice's turn. Each is a new conversation, so an agent that plays both roles has no stake in its own plan. */
export async function speak(
  run: Run,
  stage: Stage,
  { round, kind, voices }: PlannedRound,
  { role, side, agent }: Voice,
  earlier: readonly DebateRound[],
): Promise<DebateTurn> {
  const reply = replyForm(kind);
  const isFullstack = voices.length > 1;
  const prompt = () => {
    const speeches = speechesOf(earlier);
    const own = speeches.filter((speech) => speech.side === side);
    const hasPlan = own.some((speech) => speech.kind === "propose");
    const isChallenged = own.some((speech) => speech.round === round - 1 && !speech.concedes);
    const task = taskOf({ round, kind, side, isFullstack, hasPlan, isChallenged });
    return composePrompt(run.redactor, {
      instructions: stage.instructions[role],
      briefing: stage.briefing,
      material: { Topic: stage.topic, ...transcript(speeches, isFullstack) },
      reply: `${task}\n\n${reply.instructions}`,
    });
  };
  const turn = await takeTurn(run, `round-${round}/${side}`, {
    agent,
    step: kind,
    access: "read",
    prompt,
    reply,
  });
  if (!turn.ok) {
    const { ok, reason, ...facts } = turn;
    const point = oneLine(`No usable reply. ${reason}`, POINT_LENGTH);
    return { role, side, ...facts, parsed: false, error: reason, length: 0, concedes: false, point };
  }
  const { ok, value, ...facts } = turn;
  const point = oneLine(value[kind] ?? "No critical risk.", POINT_LENGTH);
  return { role, side, ...facts, ...value, concedes: kind === "challenge" && concedes(value), point };
}

/** It names no agent, so that a critic cannot tell whose plan it judges. */
function transcript(speeches: readonly Speech[], isFullstack: boolean): Record<string, string> {
  return Object.fromEntries(
    speeches.map(({ round, kind, side, said, notes, concedes: hasConceded }) => [
      `Round ${round}: ${NOUNS[kind]}${isFullstack ? `, ${side} plan` : ""}`,
      [said, notes && `(Its notes: ${notes})`, hasConceded && "(It found nothing critical.)"]
        .filter(Boolean)
        .join("\n"),
    ]),
  );
}

function replyForm(kind: RoundKind): ReplyForm<RoundSummary> {
  return {
    instructions: formOf(kind),
    read({ text }) {
      // The topic may hold labels of its own, which an echo of the prompt would pass off as a reply.
      if (text.includes('<material title="Topic">')) return { problem: "it repeats the prompt" };
      const value = parseRoundSummary(text);
      if (isUsable(value, kind)) return { value };
      return {
        problem: text.trim() ? `it has no ${kind.toUpperCase()} label with text after it` : "it is empty",
      };
    },
  };
}
