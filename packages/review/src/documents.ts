import { bullets, oneLine, page, quoted, type RunDecision, section } from "@whytrail/engine";
import { firstLetters } from "@whytrail/system/wording";
import { changesDueIn, isAgreed, isOutdated, itemsOf, lastPosition } from "./items.ts";
import { itemList, roundText } from "./markdown.ts";
import { earlierOutcome } from "./moves.ts";
import { CHANGES_AGREED, headlineOf, OUTCOME_WORDS, reviewHeadline, stillDue } from "./result.ts";
import type { Item, Outcome, Review, ReviewResult } from "./schema.ts";
import { TYPES } from "./topic.ts";

const TITLE_LENGTH = 120;

function titleOf(topic: string): string {
  return firstLetters(oneLine(topic), TITLE_LENGTH);
}

function standingOf(agreed: readonly Item[], pending: readonly Item[]): string[] {
  const caveat = agreed.some(({ fixed }) => !fixed)
    ? "Agreed does not mean implemented: a review changes no code.\n\n"
    : "";
  return [section("Agreed", caveat + itemList(agreed)), section("Pending", itemList(pending))];
}

function statusOf(outcome: Outcome, review: Review): string {
  const due = changesDueIn(review);
  const headline = headlineOf(outcome, due, review.rounds);
  return `${headline}: ${headline === CHANGES_AGREED ? stillDue(due) : OUTCOME_WORDS[outcome]}`;
}

const decisionList = (decisions: readonly RunDecision[] = []): string =>
  bullets(
    decisions.map(({ title, reason, rejected, tradeoffs, risks }) =>
      [
        `${title}: ${reason}`,
        ...rejected.map(({ option, why }) => `Rejected: ${option} (${why})`),
        ...tradeoffs.map((tradeoff) => `Tradeoff: ${tradeoff}`),
        ...risks.map((risk) => `Risk: ${risk}`),
      ].join(" — "),
    ),
  );

/** The discussion so far. It is all that a part knows of it when its conversation is gone. */
export function summaryText(review: Review): string {
  const { input, type, rounds, max_rounds, outcome, words } = review;
  const items = itemsOf(rounds);
  const earlier = earlierOutcome(review);
  const status = outcome
    ? statusOf(outcome, review)
    : `not ended${earlier ? `; before it was continued, ${statusOf(earlier, review)}` : ""}`;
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
    section(
      "The author's decisions",
      decisionList(rounds.findLast(({ author }) => author)?.author?.decisions),
    ),
    section("Rounds", rounds.map(roundText).join("\n\n")),
    section("The user has added", words ? quoted(words) : ""),
  );
}

function headOf(result: ReviewResult): string {
  const { consensus, status, type, rounds } = result;
  const headline = reviewHeadline(result);
  const isUnapproved = headline === CHANGES_AGREED && status !== "approved";
  const agreement = consensus ? "consensus" : isUnapproved ? "not yet approved" : "no consensus";
  return bullets([`Status: ${headline} (${agreement})`, `Type: ${type}`, `Rounds: ${rounds}`]);
}

/** The author's latest text, and how far the reviewer and the user's remarks have come since. */
function standingText(result: ReviewResult): string {
  const { transcript, status, type } = result;
  const round = lastPosition(transcript);
  if (!round?.author) return "";
  const isSeen = round.number < transcript.length;
  const haveFilesChanged = transcript.some(
    (later) => later.number > round.number && later.changed_files?.length,
  );
  // Of code, the text is a list of changes to make. Once they are made, it describes files that are gone.
  if (haveFilesChanged && type === "code-implementation" && reviewHeadline(result) === "approved") {
    return `The reviewer approved the files as they were in round ${transcript.length}. The changes that the author had listed before that are in summary.md.`;
  }
  const verdict = !isSeen ? "has not seen" : status === "approved" ? "approved" : "has not approved";
  const since = isOutdated(round, transcript) ? "your last remark" : haveFilesChanged && "the files changed";
  const standing = since ? `which is from before ${since}` : `which the reviewer ${verdict}`;
  return `The author's text of round ${round.number}, ${standing}.\n\n${quoted(round.author.position)}`;
}

/** What stands at the end, without the rounds that led there. It needs no model, so it can be written when no agent works. */
export function artifactText(result: ReviewResult): string {
  const { heading } = TYPES[result.type];
  const { topic, transcript, unheard, cited, notices } = result;
  const remarks = [
    ...transcript.flatMap(({ words }) => words ?? []),
    ...(unheard ? [`Not yet heard by the reviewer: ${unheard}`] : []),
  ];
  return page(
    `# ${heading}: ${titleOf(topic)}`,
    titleOf(topic) === oneLine(topic) ? "" : quoted(topic),
    headOf(result),
    section("Conclusion", quoted(oneLine(result.conclusion))),
    section(heading, standingText(result)),
    section("Decisions", decisionList(result.decisions)),
    ...standingOf(result.consensus_items, result.pending_items),
    section("Your remarks", bullets(remarks)),
    section("What was reviewed", bullets(result.reviewed ?? [])),
    section("Past decisions cited", bullets(cited.map(({ id, title }) => `${title} (${id})`))),
    section("Notices", bullets(notices)),
  );
}

export function renderReview(result: ReviewResult): string {
  const files = [result.artifact_path, result.copied_to && `Copied to ${result.copied_to}`];
  return page(
    artifactText(result).trimEnd(),
    section("Artifact", bullets(files.flatMap((line) => line || []))),
  );
}
