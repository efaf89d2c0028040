import {
  blockQuote,
  bullets,
  markdownLine,
  page,
  type Recorded,
  type RunDecision,
  recordedSection,
  section,
} from "@whytrail/engine";
import { firstLetters } from "@whytrail/system/wording";
import { earlierOutcome } from "../moves.ts";
import { changesDueInReview, isAgreed, isOutdated, lastPosition, trackPoints } from "../points.ts";
import type { Review, ReviewOutcome, ReviewResult, TrackedPoint } from "../schema.ts";
import { TYPES } from "../topic.ts";
import { itemList, roundText } from "./markdown.ts";
import { CHANGES_AGREED, OUTCOME_WORDS, outcomeHeadline, reviewHeadline, stillDue } from "./result.ts";

const TITLE_LENGTH = 120;

function shortTitle(topic: string): string {
  return firstLetters(markdownLine(topic), TITLE_LENGTH);
}

function pointSections(agreed: readonly TrackedPoint[], pending: readonly TrackedPoint[]): string[] {
  const caveat = agreed.some(({ fixed }) => !fixed)
    ? "Agreed does not mean implemented: a review changes no code.\n\n"
    : "";
  return [section("Agreed", caveat + itemList(agreed)), section("Pending", itemList(pending))];
}

function statusLine(outcome: ReviewOutcome, review: Review): string {
  const due = changesDueInReview(review);
  const headline = outcomeHeadline(outcome, due, review.rounds);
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

/** The discussion so far. It is all that an agent knows of it when its conversation is gone. */
export function summaryText(review: Review): string {
  const { input, type, rounds, max_rounds, outcome, words } = review;
  const items = trackPoints(rounds);
  const earlier = earlierOutcome(review);
  const status = outcome
    ? statusLine(outcome, review)
    : `not ended${earlier ? `; before it was continued, ${statusLine(earlier, review)}` : ""}`;
  return page(
    `# Review: ${shortTitle(input.topic)}`,
    bullets([
      `Type: ${type ?? "not chosen"}`,
      `Rounds: ${rounds.length} of ${max_rounds}`,
      `Status: ${status}`,
    ]),
    ...pointSections(
      items.filter(isAgreed),
      items.filter((item) => !isAgreed(item)),
    ),
    section(
      "The author's position",
      blockQuote(lastPosition(rounds)?.author?.position ?? "").replace(/^>$/, ""),
    ),
    section(
      "The author's decisions",
      decisionList(rounds.findLast(({ author }) => author)?.author?.decisions),
    ),
    section("Rounds", rounds.map(roundText).join("\n\n")),
    section("The user has added", words ? blockQuote(words) : ""),
  );
}

function statusBullets(result: ReviewResult): string {
  const { consensus, status, type, rounds } = result;
  const headline = reviewHeadline(result);
  const isUnapproved = headline === CHANGES_AGREED && status !== "approved";
  const agreement = consensus ? "consensus" : isUnapproved ? "not yet approved" : "no consensus";
  return bullets([`Status: ${headline} (${agreement})`, `Type: ${type}`, `Rounds: ${rounds}`]);
}

/** The author's latest text, and how far the reviewer and the user's remarks have come since. */
function authorTextSection(result: ReviewResult): string {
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
  return `The author's text of round ${round.number}, ${standing}.\n\n${blockQuote(round.author.position)}`;
}

/** What stands at the end, without the rounds that led there. It needs no model, so it can be written when no agent works. */
export function artifactText(result: ReviewResult, recorded?: Recorded): string {
  const { heading } = TYPES[result.type];
  const { topic, transcript, unheard, cited, notices } = result;
  const remarks = [
    ...transcript.flatMap(({ words }) => words ?? []),
    ...(unheard ? [`Not yet heard by the reviewer: ${unheard}`] : []),
  ];
  return page(
    `# ${heading}: ${shortTitle(topic)}`,
    shortTitle(topic) === markdownLine(topic) ? "" : blockQuote(topic),
    statusBullets(result),
    section("Conclusion", blockQuote(markdownLine(result.conclusion))),
    section(heading, authorTextSection(result)),
    recorded ? recordedSection(recorded) : section("Decisions", decisionList(result.decisions)),
    ...pointSections(result.consensus_items, result.pending_items),
    section("Your remarks", bullets(remarks)),
    section("What was reviewed", bullets(result.reviewed ?? [])),
    section(
      "Past decisions cited",
      bullets(
        cited.map(({ id, title, commit }) => `${title} (entry ${id}${commit ? `, commit ${commit}` : ""})`),
      ),
    ),
    section("Notices", bullets(notices)),
  );
}

export function renderReview(result: ReviewResult, recorded?: Recorded): string {
  const files = [result.artifact_path, result.copied_to && `Copied to ${result.copied_to}`];
  return page(
    artifactText(result, recorded).trimEnd(),
    section("Artifact", bullets(files.flatMap((line) => line || []))),
  );
}
