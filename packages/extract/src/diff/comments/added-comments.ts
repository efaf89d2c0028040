import type { Decision } from "@whytrail/history";
import { newDecision } from "../../findings.ts";
import { rejectedInProse } from "../../message/alternatives.ts";
import { isTestData, looksGenerated } from "../classify-file.ts";
import { MAX_FILES } from "../diff-decision.ts";
import { withoutPossibleMoves } from "../differences.ts";
import type { AnalysedFile, DiffInput, Extractor } from "../extractor.ts";
import { addedLineNumbers, changedText } from "../lines.ts";
import { commentBlocks } from "./blocks.ts";
import { noveltyTest } from "./novelty.ts";
import { commentParagraphs, commentSentences, commentTitle, isLicence, shortenProse } from "./prose.ts";
import { commentGivesReason, hasCueWord, mayGiveReason } from "./reason.ts";

const MAX_COMMENTS = 12;
/** How many of those may come from tests, whose comments mostly explain the test. */
const MAX_TEST_COMMENTS = 3;
/** Comments that are examined, of which some will prove to be old. */
const MAX_CANDIDATES = 300;
/** Anything longer is a manual or pasted data. */
const MAX_BLOCK_CHARS = 8000;
/** How far a comment is followed from the changed lines. */
const LINES_AROUND = 100;
const TITLE_CHARS = 120;
const RATIONALE_CHARS = 600;

interface Candidate {
  file: AnalysedFile;
  /** The paragraphs that give a reason, redacted, each with the sentences that do so. */
  reasoned: { text: string; reasons: string[] }[];
  /** The block's lines that were there before. */
  unchanged: string;
}

const reads = (file: AnalysedFile): boolean => file.language !== undefined && !isTestData(file);

/**
 * Comments that the commit added and that give a reason, in their author's words. Python docstrings, Markdown, `.env`
 * files and test data are not read.
 */
export const addedComments: Extractor = {
  reads,
  // Only the whole file tells a comment from the inside of a string, and shows all of a block.
  needs: (file) => (mayGiveReason(changedText(file, "added")) ? [file.newOid] : []),
  extract(input) {
    const files = withoutPossibleMoves(input.files.filter(reads), (file) => !file.partial).sort(
      (a, b) => Number(a.isTest) - Number(b.isTest),
    );
    const candidates: Candidate[] = [];
    for (const file of files) {
      if (candidates.length < MAX_CANDIDATES) candidates.push(...findCandidates(file, input));
    }
    if (candidates.length === 0) return {};
    const isNew = noveltyTest(
      candidates.flatMap(({ reasoned }) => reasoned.flatMap(({ reasons }) => reasons)),
      [...files.map((file) => changedText(file, "removed")), ...candidates.map(({ unchanged }) => unchanged)],
    );
    return { decisions: toDecisions(candidates, isNew) };
  },
};

function findCandidates(file: AnalysedFile, { text, redactor }: DiffInput): Candidate[] {
  const source = text(file.newOid);
  if (!source || !file.language || !addedComments.needs?.(file).length || looksGenerated(source)) return [];
  const added = addedLineNumbers(file);
  const fromLine = (file.hunks[0]?.newStart ?? 0) - LINES_AROUND;
  const candidates: Candidate[] = [];
  for (const { line, lines, isDoc } of commentBlocks(
    cutAfterLastChange(file, source),
    file.language,
    fromLine,
  )) {
    const unchanged = lines.filter((_, at) => !added.has(line + at));
    if (unchanged.length === lines.length) continue;
    const comment = lines.join("\n");
    if (comment.length > MAX_BLOCK_CHARS || !hasCueWord(comment)) continue;
    // Most comments are dropped here, which saves running the redactor. Nothing of this unredacted reading is kept.
    if (paragraphsWithReasons(commentParagraphs(comment), isDoc).length === 0 || isLicence(comment)) continue;
    // Redacted whole, since a key spans lines, and again once joined, since a line may end at "password is".
    const redacted = commentParagraphs(redactor.text(comment)).map((paragraph) => redactor.text(paragraph));
    const reasoned = paragraphsWithReasons(redacted, isDoc);
    if (reasoned.length > 0) candidates.push({ file, reasoned, unchanged: unchanged.join("\n") });
    if (candidates.length === MAX_CANDIDATES) break;
  }
  return candidates;
}

/** What comes well after the last change cannot matter, and scanning it takes time. */
function cutAfterLastChange({ hunks }: AnalysedFile, source: string): string {
  const { newStart = 0, lines = [] } = hunks.at(-1) ?? {};
  return source.split("\n", newStart + lines.length + LINES_AROUND).join("\n");
}

function paragraphsWithReasons(texts: string[], isDoc: boolean): Candidate["reasoned"] {
  return texts.flatMap((text) => {
    const reasons = commentSentences(text).filter((sentence) => commentGivesReason(sentence, isDoc));
    return reasons.length > 0 ? { text: trimBeforeReason(text, reasons[0] as string), reasons } : [];
  });
}

/** A long paragraph loses its opening sentences, so that cutting it short never drops the reason. */
function trimBeforeReason(text: string, reason: string): string {
  const end = text.indexOf(reason) + reason.length;
  const kept = commentSentences(text).find((sentence) => end - text.indexOf(sentence) < RATIONALE_CHARS);
  return text.slice(Math.min(text.indexOf(kept ?? reason), text.indexOf(reason)));
}

function toDecisions(candidates: Candidate[], isNew: (sentence: string) => boolean): Decision[] {
  const filesByText = new Map<string, Set<string>>();
  let testComments = 0;
  for (const { file, reasoned } of candidates) {
    const text = reasoned.flatMap(({ text, reasons }) => (reasons.some(isNew) ? text : [])).join(" ");
    const known = filesByText.get(text);
    if (known) known.add(file.path);
    else if (text && (!file.isTest || ++testComments <= MAX_TEST_COMMENTS)) {
      filesByText.set(text, new Set([file.path]));
    }
  }
  return [...filesByText].slice(0, MAX_COMMENTS).map(([text, files]) =>
    newDecision({
      title: shortenProse(commentTitle(text), TITLE_CHARS),
      rationale: shortenProse(text, RATIONALE_CHARS),
      rejected_alternatives: rejectedInProse(text).slice(0, 3),
      source: "comment",
      files: [...files].slice(0, MAX_FILES),
    }),
  );
}
