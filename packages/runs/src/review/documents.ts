import { firstLetters } from "@whytrail/history/wording";
import { bullets, oneLine, page, quoted, section } from "../markdown.ts";
import { isAgreed, itemsOf } from "./items.ts";
import { itemList, roundText } from "./markdown.ts";
import { OUTCOME_WORDS } from "./result.ts";
import type { Item, Review, ReviewResult, Round } from "./schema.ts";
import { TYPES } from "./topic.ts";

const TITLE_LENGTH = 120;

function titleOf(topic: string): string {
  return firstLetters(oneLine(topic), TITLE_LENGTH);
}

function standingOf(agreed: readonly Item[], pending: readonly Item[]): string[] {
  const caveat = agreed.length > 0 ? "Agreed does not mean implemented: a review changes no code.\n\n" : "";
  return [section("Agreed", caveat + itemList(agreed)), section("Pending", itemList(pending))];
}

const lastPosition = (rounds: readonly Round[]): Round | undefined =>
  rounds.findLast(({ author }) => author?.position.trim());

/** The discussion so far. It is all that a part knows of it when its conversation is gone. */
export function summaryText({ input, type, rounds, max_rounds, outcome, words }: Review): string {
  const items = itemsOf(rounds);
  const status = outcome ? `${outcome}: ${OUTCOME_WORDS[outcome]}` : "not ended";
  return page(
    `# Review: ${titleOf(input.topic)}`,
    bullets([
      `Type: ${type ?? "not chosen"}`,
      `Rounds: ${rounds.length} of ${max_rounds}`,
      `Status: ${status}`,
    ]),
    ...standingOf(
      items.filter(isAgreed),
      items.filter((item) => !isAgreed(item)),
    ),
    section("The author's position", quoted(lastPosition(rounds)?.author?.position ?? "").replace(/^>$/, "")),
    section("Rounds", rounds.map(roundText).join("\n\n")),
    section("The user has added", words ? quoted(words) : ""),
  );
}

function headOf(result: ReviewResult): string[] {
  const { status, consensus, type, rounds, conclusion } = result;
  return [
    bullets([
      `Status: ${status} (${consensus ? "consensus" : "no consensus"})`,
      `Type: ${type}`,
      `Rounds: ${rounds}`,
    ]),
    section("Conclusion", quoted(oneLine(conclusion))),
    ...standingOf(result.consensus_items, result.pending_items),
  ];
}

function footOf({ cited, notices }: ReviewResult): string[] {
  return [
    section("Past decisions cited", bullets(cited.map(({ id, title }) => `${title} (${id})`))),
    section("Notices", bullets(notices)),
  ];
}

/** Made without a model, so it holds only what was said, and can be written when no agent works. */
export function artifactText(result: ReviewResult): string {
  const { heading } = TYPES[result.type];
  const { transcript, status, rounds, topic } = result;
  // The approval is of what the reviewer had read by then.
  const approved = status === "approved" ? lastPosition(transcript.slice(0, -1)) : undefined;
  const round = approved ?? lastPosition(transcript);
  const standing = approved
    ? "which the reviewer approved"
    : `which the reviewer has not ${round?.number === rounds ? "seen" : "approved"}`;
  const position =
    round?.author &&
    `The author's text of round ${round.number}, ${standing}.\n\n${quoted(round.author.position)}`;
  return page(
    `# ${heading}: ${titleOf(topic)}`,
    titleOf(topic) === oneLine(topic) ? "" : quoted(topic),
    ...headOf(result),
    section(heading, position ?? ""),
    section("Rounds", transcript.map(roundText).join("\n\n")),
    ...footOf(result),
  );
}

export function renderReview(result: ReviewResult): string {
  const files = [result.artifact_path, result.copied_to && `Copied to ${result.copied_to}`];
  return page(
    `# Review: ${titleOf(result.topic)}`,
    ...headOf(result),
    ...footOf(result),
    section("Artifact", bullets(files.flatMap((line) => line || []))),
  );
}
