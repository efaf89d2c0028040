import type { Decision, QuotedFrom } from "@whytrail/history";
import { isSecretsFile } from "@whytrail/redact";
import { newDecision } from "../../findings.ts";
import { rejectedInProse } from "../../message/alternatives.ts";
import { isSample, isTestData } from "../classify-file.ts";
import { commentPassages, needsWholeFile } from "../comments/added-comments.ts";
import { commentSentences, commentTitle, shortenProse } from "../comments/prose.ts";
import { MAX_FILES } from "../diff-decision.ts";
import { withoutPossibleMoves } from "../differences.ts";
import type { AnalysedFile, DiffInput, Extractor } from "../extractor.ts";
import { changedText } from "../lines.ts";
import { isHousekeeping, statesGround } from "./facts.ts";
import { noveltyTest } from "./novelty.ts";
import { MAX_PASSAGE_CHARS, MAX_PASSAGES, type Passage } from "./passage.ts";
import { changelogPassages, docsPassages, proseKind } from "./prose-files.ts";
import { CONVINCING, EXPLICIT, reasonStrength, tellsOfFault } from "./strength.ts";
import { testNamePassages } from "./test-names.ts";

const MAX_REASONS = 3;
const TITLE_CHARS = 120;
const RATIONALE_CHARS = 600;
const NOT_PRODUCT = /^docs?\/|\.(?:json|toml)$/;
const TEST_SET_UP =
  /\b(?:test(?:s|ing)?|mock\w*|stubs?|fixtures?|flak\w+|coverage|spec file|tmp|CI)\b|^(?:wait|skip|use|sleep)\b/i;

interface Quote {
  passage: Passage;
  text: string;
  /** 0 for a changelog item that gives no reason. */
  strength: number;
}

const isCode = (file: AnalysedFile): boolean => file.language !== undefined && !isTestData(file);
const isProduct = (file: AnalysedFile): boolean =>
  !file.isTest && !isSample(file) && !NOT_PRODUCT.test(file.path);
const reads = (file: AnalysedFile): boolean =>
  (isCode(file) || proseKind(file) !== undefined) && !isSecretsFile(file.path);

/**
 * The best few reasons that the commit wrote in its files, in their author's words: in a changelog, a comment, a
 * docstring, a document or a test. Its other changelog items follow as facts, so that search finds them.
 */
export const writtenReasons: Extractor = {
  reads,
  needs: (file) => (!proseKind(file) && needsWholeFile(file) ? [file.newOid] : []),
  extract(input) {
    const files = withoutPossibleMoves(input.files.filter(reads), (file) => !file.partial);
    const passages = findPassages(files, input);
    if (passages.length === 0) return {};
    const isNew = noveltyTest(
      passages.flatMap(({ paragraphs }) => paragraphs.flatMap(commentSentences)),
      [
        ...files.map((file) => changedText(file, "removed")),
        ...(input.copiedTexts ?? []),
        ...passages.map(({ unchanged = "" }) => unchanged),
      ],
    );
    const quotes = passages.flatMap((passage) => toQuote(passage, isNew) ?? []);
    const best = bestQuotes(quotes, input.isExplained);
    const facts = quotes.filter((quote) => quote.passage.kind === "changelog" && !best.includes(quote));
    return { decisions: [...best.map((quote) => toDecision(quote, quotes)), ...facts.map(toFact)] };
  },
};

function findPassages(files: AnalysedFile[], input: DiffInput): Passage[] {
  const { redactor } = input;
  const ofKind = (kind: ReturnType<typeof proseKind>) => files.filter((file) => proseKind(file) === kind);
  const code = ofKind(undefined).sort((a, b) => Number(a.isTest) - Number(b.isTest));
  const [changelogs, docs] = [ofKind("changelog"), ofKind("docs")];
  // It matters only beside another file, so a small commit compiles no pattern for it.
  const changesCode = files.length > 1 && code.some(isProduct);
  const passages = changelogPassages(changelogs, changesCode, redactor);
  const collect = (some: AnalysedFile[], find: (file: AnalysedFile) => Passage[]): void => {
    for (const file of some) {
      if (passages.length < MAX_PASSAGES) passages.push(...find(file).slice(0, MAX_PASSAGES));
    }
  };
  collect(code, (file) => commentPassages(file, input));
  collect(code, (file) => (file.isTest ? testNamePassages(file, redactor) : []));
  collect(docs, (file) => docsPassages(file, changesCode, redactor));
  // How a test is set up is the reason only for a commit that is about tests.
  const isSetUp = ({ kind, file, paragraphs }: Passage): boolean =>
    (kind === "test" || isSample(file)) &&
    paragraphs.some((text) => TEST_SET_UP.test(text) && !/regression/i.test(text) && !namesFault(text));
  return changesCode ? passages.filter((passage) => !isSetUp(passage)) : passages;
}

/** The paragraphs of a passage that give a new reason. A changelog item is quoted whole. */
function toQuote(passage: Passage, isNew: (sentence: string) => boolean): Quote | undefined {
  const { kind, file, paragraphs } = passage;
  let strength = 0;
  const kept = (
    kind === "changelog" ? [paragraphs.join(" ").slice(0, MAX_PASSAGE_CHARS)] : paragraphs
  ).flatMap((paragraph) => {
    const sentences = commentSentences(paragraph).filter(isNew);
    const strengths = sentences.map(
      (sentence, at) =>
        reasonStrength(sentence, kind) || (kind === "changelog" && at > 0 && statesGround(sentence) ? 2 : 0),
    );
    const strongest = Math.max(0, ...strengths);
    strength = Math.max(strength, strongest);
    const reason = sentences[strengths.indexOf(strongest)];
    if (strongest > 0 && reason) return trimBeforeReason(paragraph, reason);
    return kind === "changelog" && sentences.length > 0 ? paragraph : [];
  });
  // An example's comments teach its reader, and housekeeping seldom tells why a commit was made.
  if (isSample(file) || (kind !== "changelog" && kept.some(isHousekeeping))) strength = Math.min(strength, 1);
  return kept.length > 0 ? { passage, text: kept.join(" "), strength } : undefined;
}

/** A long paragraph loses its opening sentences, so that cutting it short never drops the reason. */
function trimBeforeReason(text: string, reason: string): string {
  const end = text.indexOf(reason) + reason.length;
  const kept = commentSentences(text).find((sentence) => end - text.indexOf(sentence) < RATIONALE_CHARS);
  return text.slice(Math.min(text.indexOf(kept ?? reason), text.indexOf(reason)));
}

/** Those that are convincing and say something new. The more reasons a commit has given, the surer the next must be. */
function bestQuotes(quotes: Quote[], isExplained = false): Quote[] {
  const best: Quote[] = [];
  for (const quote of quotes.toSorted((a, b) => b.strength - a.strength)) {
    const given = best.length + Number(isExplained);
    if (best.length === MAX_REASONS || quote.strength < (given > 0 ? CONVINCING : 1)) break;
    if (given > 1 && isDetail(quote)) continue;
    const said = best.map(({ text }) => text);
    if (said.length === 0 || noveltyTest([quote.text], said)(quote.text)) best.push(quote);
  }
  return best;
}

const isDetail = ({ passage, text, strength }: Quote): boolean =>
  passage.kind === "comment" && strength < EXPLICIT && !namesFault(text);

const namesFault = (text: string): boolean => commentSentences(text).some(tellsOfFault);

function origin({ kind, file, line }: Passage): QuotedFrom {
  return { place: kind === "test name" ? "test" : kind, path: file.path, line };
}

function toDecision({ passage, text }: Quote, all: Quote[]): Decision {
  const paths = all.flatMap((other) => (other.text === text ? other.passage.file.path : []));
  // A comment is about its file. A changelog, a document or a test is about the whole change.
  const isAboutFile = passage.kind === "comment" || passage.kind === "docstring";
  return newDecision({
    title: shortenProse(commentTitle(text), TITLE_CHARS),
    rationale: shortenProse(text, RATIONALE_CHARS),
    rejected_alternatives: rejectedInProse(text).slice(0, 3),
    source: "comment",
    quoted_from: origin(passage),
    ...(isAboutFile && { files: [...new Set(paths)].slice(0, MAX_FILES) }),
  });
}

function toFact({ passage }: Quote): Decision {
  return newDecision({
    title: shortenProse(passage.paragraphs.join(" "), RATIONALE_CHARS),
    source: "diff",
    quoted_from: origin(passage),
    files: [passage.file.path],
  });
}
