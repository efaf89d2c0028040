import { looksGenerated } from "../classify-file.ts";
import type { AnalysedFile, DiffInput } from "../extractor.ts";
import { addedLineNumbers, addedRuns } from "../lines.ts";
import { givesReason, MAX_PASSAGE_CHARS, MAX_PASSAGES, type Passage } from "../reasons/passage.ts";
import { commentBlocks } from "./blocks.ts";
import { commentParagraphs, isLicence } from "./prose.ts";

/** How far a comment is followed from the changed lines. */
const LINES_AROUND = 100;
/** A line with a comment's mark or a few words in a row. Code has "as" and "else" too. */
const PROSE = /[a-z,] [a-z]+ [a-z]+[ ,.]|\/[/*]|[#*;%]\s|--|[\u4e00-\u9fff]/;
const MARK = /^\s*(?:\/[/*]+|[#*;%]+:?|--|""")/;

/** Each file is asked about twice: to choose the blobs to load, and to extract. */
const answers = new WeakMap<AnalysedFile["hunks"], boolean>();

function mayGiveReason(file: AnalysedFile): boolean {
  const answer = answers.get(file.hunks) ?? addsReason(file);
  answers.set(file.hunks, answer);
  return answer;
}

/** Whether the added lines, taken for comments, give a reason. It may say yes wrongly. */
function addsReason(file: AnalysedFile): boolean {
  return addedRuns(file).some(({ lines }) => {
    const prose = lines.filter((line) => line.length < MAX_PASSAGE_CHARS && PROSE.test(line));
    // A comment after code is tried alone, since some cues count only at a sentence's start.
    const text = prose
      .map((line) =>
        line
          .replace(MARK, "")
          .trim()
          .replace(/ (?:\/\/|#) /, ". "),
      )
      .join(" ");
    return text !== "" && givesReason(text.replace(/\s+/g, " "), file.isTest ? "test" : "comment");
  });
}

// Asked when blobs are loaded, and again when they are read.
const verdicts = new WeakMap<AnalysedFile["hunks"], boolean>();

/** Whether the lines that a source file gains may hold a comment with a reason. */
export function mayAddReason(file: AnalysedFile): boolean {
  const verdict = verdicts.get(file.hunks) ?? (file.language !== undefined && mayGiveReason(file));
  verdicts.set(file.hunks, verdict);
  return verdict;
}

/** Only the whole file tells a comment from the inside of a string, and shows all of a block. A new file's patch has it all. */
export const needsWholeFile = (file: AnalysedFile): boolean => !isWhollyInPatch(file) && mayAddReason(file);

const isWhollyInPatch = ({ status, partial }: AnalysedFile): boolean => status === "added" && !partial;

/** The comments and docstrings with a reason that the commit added or changed. */
export function commentPassages(file: AnalysedFile, { text, redactor }: DiffInput): Passage[] {
  const isNew = isWhollyInPatch(file);
  if (!file.language || !(isNew || text(file.newOid)) || !mayAddReason(file)) return [];
  const source = (isNew ? addedRuns(file)[0]?.lines.join("\n") : text(file.newOid)) ?? "";
  if (looksGenerated(source)) return [];
  const added = addedLineNumbers(file);
  const fromLine = (file.hunks[0]?.newStart ?? 0) - LINES_AROUND;
  const testsFrom = file.language === "rust" ? startOfInlineTests(source) : Infinity;
  const passages: Passage[] = [];
  for (const { line, lines, isDoc } of commentBlocks(
    cutAfterLastChange(file, source),
    file.language,
    fromLine,
  )) {
    const unchanged = lines.filter((_, at) => !added.has(line + at));
    if (unchanged.length === lines.length) continue;
    const comment = lines.join("\n");
    if (comment.length > MAX_PASSAGE_CHARS) continue;
    const kind = file.isTest || line >= testsFrom ? "test" : isDoc ? "docstring" : "comment";
    // Most comments are dropped here, which saves running the redactor. Nothing of this unredacted reading is kept.
    if (!commentParagraphs(comment).some((one) => givesReason(one, kind)) || isLicence(comment)) continue;
    // Redacted whole, since a key spans lines, and again once joined, since a line may end at "password is".
    const paragraphs = commentParagraphs(redactor.text(comment)).map((one) => redactor.text(one));
    if (passages.push({ file, kind, line, paragraphs, unchanged: unchanged.join("\n") }) === MAX_PASSAGES)
      break;
  }
  return passages;
}

/** The line of the test module with which a Rust file ends. */
function startOfInlineTests(source: string): number {
  const at = source.search(/^#\[cfg\((?:all\()?test\b.*\r?\n(?:#.*\r?\n)*mod \w+ \{/m);
  return at < 0 ? Infinity : source.slice(0, at).split("\n").length;
}

/** What comes well after the last change cannot matter, and scanning it takes time. */
function cutAfterLastChange({ hunks }: AnalysedFile, source: string): string {
  const { newStart = 0, lines = [] } = hunks.at(-1) ?? {};
  let end = -1;
  for (let left = newStart + lines.length + LINES_AROUND; left > 0; left--) {
    end = source.indexOf("\n", end + 1);
    if (end < 0) return source;
  }
  return source.slice(0, end);
}
