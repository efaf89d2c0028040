import type { NoteInput } from "@whytrail/history/notes";
import { artifactPath } from "../engine/artifacts.ts";
import type { Run } from "../engine/types.ts";
import { oneLine } from "../markdown.ts";
import { isAgreed, itemsOf } from "./items.ts";
import type { Outcome, Review, ReviewResult, Round } from "./schema.ts";
import { DEFAULT_TYPE, inferType, TYPES } from "./topic.ts";

const MOST_NOTES = 10;
const NOTE_LENGTH = 600;

export const OUTCOME_WORDS: Record<Outcome, string> = {
  approved: "the reviewer approved",
  converged: "two rounds brought nothing new, but the reviewer did not approve",
  "max-rounds": "the rounds ran out before the reviewer approved",
  ended: "the user ended the review",
  "by-hand": "a turn failed, and the user took over",
  abandoned: "the user abandoned the review",
};

export function resultOf(
  review: Review,
  status: Outcome,
  { home, id }: Pick<Run, "home" | "id">,
): ReviewResult {
  const { rounds, input, cited, copy } = review;
  const type = review.type ?? DEFAULT_TYPE;
  const items = itemsOf(rounds);
  const pending = items.filter((item) => !isAgreed(item));
  const artifact = status === "abandoned" ? null : TYPES[type].artifact;
  const reviewers = new Set(rounds.map(({ reviewer }) => reviewer.agent));
  const both = rounds.find(({ author }) => author && reviewers.has(author.agent))?.author?.agent;
  const isGuess = input.unattended && !input.type && !inferType(input.topic);
  const notices = [
    isGuess && `The topic's type was unclear, so it was taken as ${DEFAULT_TYPE}. Set another with --type.`,
    both && `${both} played both parts, in separate conversations.`,
    ...rounds.flatMap(noticesOf),
    copy?.note,
  ];
  return {
    id,
    topic: input.topic,
    type,
    status,
    consensus: status === "approved" && pending.length === 0,
    rounds: rounds.length,
    conclusion: conclusionOf(rounds, status, pending.length),
    consensus_items: items.filter(isAgreed),
    pending_items: pending,
    artifact,
    artifact_path: artifact && artifactPath(home, id, artifact),
    copied_to: (artifact && copy?.path) ?? null,
    single_agent: Boolean(both),
    notices: [...new Set(notices.flatMap((notice) => notice || []))],
    cited,
    recorded: review.recorded,
    transcript: rounds,
  };
}

function conclusionOf(rounds: readonly Round[], status: Outcome, pending: number): string {
  const summary = rounds.at(-1)?.reviewer.summary;
  if (status !== "approved") {
    return `No consensus: ${OUTCOME_WORDS[status]}.${summary ? ` The reviewer last said: ${summary}` : ""}`;
  }
  const points = pending === 1 ? "1 point" : `${pending} points`;
  return `${pending > 0 ? `Approved, with no consensus on ${points}. ` : ""}${summary}`;
}

function noticesOf({ number, reviewer, author }: Round): string[] {
  const turns = Object.entries({ reviewer, author }).flatMap(([part, turn]) => [
    turn?.substituted && `${turn.agent} stood in as ${part}: ${turn.substituted.reason}`,
    turn?.degraded &&
      `Round ${number}: the fallback, ${turn.agent}, took the ${part}'s turn after ${turn.degraded.attempts} failed tries: ${turn.degraded.reason}`,
  ]);
  const overruled =
    reviewer.overruled && `Round ${number}: APPROVE did not count, since a must-fix was open.`;
  return [...turns, overruled].flatMap((notice) => notice || []);
}

/** Only what both parts agreed to is a decision. */
export function reviewNotes(result: ReviewResult): NoteInput[] {
  if (result.status === "abandoned") return [];
  const brief = (text: string): string => [...oneLine(text)].slice(0, NOTE_LENGTH).join("");
  const parts = result.single_agent ? ", one agent in both parts" : "";
  const origin = `a review of "${brief(result.topic)}" (${result.consensus ? "consensus" : "no consensus overall"}${parts})`;
  const isNew = ({ decision }: { decision: string }): boolean => !result.recorded?.includes(decision);
  const agreed = result.consensus_items
    .filter(({ state }) => state === "accepted")
    .map(({ title, detail, answer }) => ({
      decision: `Agreed to address: ${brief(title)}`,
      reason: `${brief(detail)} The author: ${brief(answer)} From ${origin}; agreed, not checked as implemented.`,
    }))
    .filter(isNew)
    .slice(0, MOST_NOTES);
  if (!result.consensus) return agreed;
  const rejected = result.consensus_items
    .filter(({ state, answer }) => state === "withdrawn" && answer)
    .slice(0, MOST_NOTES)
    .map(({ title, answer }) => `${brief(title).replaceAll("|", "/")} | ${brief(answer)}`);
  return [
    { decision: brief(result.conclusion), reason: `Approved in ${origin}.`, rejected },
    ...agreed,
  ].filter(isNew);
}
