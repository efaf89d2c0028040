import { type Redactor, redactLines } from "@whytrail/redact";
import { cued, isOneOf, mentions } from "../../quick-match.ts";
import { isSample } from "../classify-file.ts";
import type { AnalysedFile } from "../extractor.ts";
import { addedRuns } from "../lines.ts";
import { givesReason, MAX_PASSAGES, type Passage } from "./passage.ts";
import { type ProseBlock, proseBlocks } from "./prose-blocks.ts";

const isProseName = (name: string): boolean =>
  name.includes(".") &&
  isOneOf("md|mdx|markdown|rst|adoc|asciidoc|rdoc", name.slice(name.lastIndexOf(".") + 1).toLowerCase());
const CHANGELOG_NAME =
  /^(?:change[-_]?log|changes|(?:(?:version|release)[-_]?)?history|news|releases?(?:[-_]?notes)?|whats[-_]?new)(?:[-_.][\w.-]{1,30})?$/;
/** Changesets, towncrier, reno, scriv, changie, blurb, and a file for each release. */
const CHANGELOG_FOLDER =
  /(?:^|\/)(?:\.changesets?|\.?changes|\.?changelogs?(?:\.d|_unreleased)?|news(?:\.d|fragments)?|rel(?:ease)?[-_]?notes|whatsnew|upcoming_changes)\//i;
/** A towncrier fragment may end in its type. */
const CHANGELOG_TYPE = /^[^.]+$|\.(?:txt|bugfix|feature|removal|misc|change|fix|security|deprecation|\d+)$/i;
/** Legal text, forms, instructions to agents, and articles. */
const NOT_DOCS =
  /(?:^|\/)(?:\.[^/]+|blog|_posts)\/|(?:^|\/)(?:licen[sc]e|copying|notice|third.party|code.of.conduct|contributing|agents|claude|gemini)[^/]*$/i;
const DESIGN_DOC =
  /\b(?:adrs?|decisions?|design|architecture|rfcs?|proposals?|rationale|internals|technical)\b/i;
const OWN_CHOICE =
  /\b[Ww]e (?:chose|decided|use|keep|picked|prefer|avoid|dropped|switched|do not|don't)\b|我们(?:选|决定)/;

/** A commit that adds more items than this gathers those of other commits. */
const MAX_ITEMS = 8;
const MAX_ITEMS_WITHOUT_CODE = 2;
const MAX_NESTED_ITEMS = 24;
/** A generator's item ends in the commit that it was made from, or starts with it. */
const NAMES_COMMIT = cued("(|: ", /\([0-9a-f]{7,40}\)(?:,? closes .*)?$|^[0-9a-f]{7,40}: /);

export function proseKind(file: AnalysedFile): "changelog" | "docs" | undefined {
  const { name, path, language } = file;
  if (file.isTest || (language && language !== "yaml")) return undefined;
  const lower = path.toLowerCase();
  const mayBeChangelog = mentions("change|history|new|rel", path);
  if (mayBeChangelog && isChangelog(file)) return isSample(file) ? undefined : "changelog";
  if (language) return undefined;
  const isDocs = isProseName(name) || (name.endsWith(".txt") && /(?:^|\/)doc(?:s|umentation)?\//.test(lower));
  return isDocs && !NOT_DOCS.test(path) && !isSample(file) ? "docs" : undefined;
}

function isChangelog({ name, path, language }: AnalysedFile): boolean {
  const isText = !language && (isProseName(name) || CHANGELOG_TYPE.test(name));
  // Without an extension, `release` is a script and `NEWS` is not.
  if (isText && CHANGELOG_NAME.test(name.toLowerCase()) && /^[A-Z]|\./.test(name)) return true;
  const mayBeFragment = isText || language === "yaml";
  return mayBeFragment && CHANGELOG_FOLDER.test(path) && !/^(?:readme|_?template|index|config)\./i.test(name);
}

/** In a fragment written as YAML, the note is the one value that is a sentence. */
const withoutKey = (line: string): string =>
  line.replace(/^(\s*)(?:\w+: (?=\S+ \S)|\w+:.*|- [|>].*|---)/, "$1");

function blocksOf(file: AnalysedFile, start: number, lines: string[]): ProseBlock[] {
  return proseBlocks(file.language === "yaml" ? lines.map(withoutKey) : lines, start === 1);
}

/** Redacted whole, since a key spans lines. Callers redact each joined block again, since a line may end at "password is". */
function redactedBlocks(
  file: AnalysedFile,
  start: number,
  lines: string[],
  redactor: Redactor,
): ProseBlock[] {
  return blocksOf(file, start, redactLines(lines.join("\n"), redactor));
}

/** The items that the commit adds to changelogs, with or without a reason. None if it gathers those of a release. */
export function changelogPassages(
  files: AnalysedFile[],
  changesCode: boolean,
  redactor: Redactor,
): Passage[] {
  const runs = files.flatMap((file) => addedRuns(file).map((run) => ({ file, ...run })));
  const blocks = runs.map(({ file, start, lines }) => blocksOf(file, start, lines));
  const outermost = blocks.flatMap((own) => own.filter(({ indent }) => indent <= (own[0]?.indent ?? 0)));
  const items = changesCode ? outermost : outermost.filter(({ isItem }) => isItem);
  if (
    items.length > (changesCode ? MAX_ITEMS : MAX_ITEMS_WITHOUT_CODE) ||
    blocks.flat().length > MAX_NESTED_ITEMS
  )
    return [];
  return runs.flatMap(({ file, start, lines }, run) => {
    if (blocks[run]?.length === 0) return [];
    const passages: Passage[] = [];
    for (const { at, isItem, text } of redactedBlocks(file, start, lines, redactor)) {
      if (
        NAMES_COMMIT.test(text) ||
        !/\S+ \S+ \S|[\u4e00-\u9fff]/.test(text) ||
        mentions("^release |^released ", text)
      )
        continue;
      const paragraph = redactor.text(text);
      const last = passages.at(-1);
      if (last && !isItem) last.paragraphs.push(paragraph);
      else passages.push({ file, kind: "changelog", line: start + at, paragraphs: [paragraph] });
    }
    return passages;
  });
}

/**
 * The paragraphs with a reason that the commit adds to a document. Where no code changes, a manual's "because" teaches
 * its reader, so only a design document or the project's own "we" counts.
 */
export function docsPassages(file: AnalysedFile, changesCode: boolean, redactor: Redactor): Passage[] {
  const isAboutChange = changesCode || DESIGN_DOC.test(file.path);
  const hasReason = ({ text }: ProseBlock): boolean =>
    (isAboutChange || OWN_CHOICE.test(text)) && givesReason(text, "docs");
  return addedRuns(file).flatMap(({ start, lines }) => {
    // Most runs are dropped here, which saves running the redactor.
    if (!blocksOf(file, start, lines).some(hasReason)) return [];
    return redactedBlocks(file, start, lines, redactor)
      .filter(hasReason)
      .slice(0, MAX_PASSAGES)
      .map(({ at, text }) => ({ file, kind: "docs", line: start + at, paragraphs: [redactor.text(text)] }));
  });
}
