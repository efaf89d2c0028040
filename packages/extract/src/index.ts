export { extractCommit } from "./commit.ts";
export { isCi } from "./diff/ci-files.ts";
export { isSample, isTestData, isTestPath, toAnalysedFile } from "./diff/classify-file.ts";
export { commentParagraphs, isLicence, shortenProse } from "./diff/comments/prose.ts";
export { isConfig } from "./diff/config-files.ts";
export {
  addedDependencyNames,
  isManifestPath,
  manifestFormatFor,
} from "./diff/dependencies/changed-dependencies.ts";
export type { ManifestFormat } from "./diff/dependencies/manifest.ts";
export type { CommitChanges } from "./diff/extractor.ts";
export { addedLineNumbers } from "./diff/lines.ts";
export { diffSettings, loadNeededBlobs, readChangesToExtract } from "./diff/read.ts";
export { givesReason } from "./diff/reasons/passage.ts";
export { type SourceLanguage, sourceLanguageFor } from "./diff/source/languages.ts";
export { scanCommentsAndStrings } from "./diff/source/scan.ts";
export { emptyFindings, type Findings, newBug, newDecision } from "./findings.ts";
export { readAlternatives } from "./message/alternatives.ts";
export { cleanBody } from "./message/body.ts";
export { DESCRIBES_TRAILER, draftedTrailer } from "./message/draft-trailers.ts";
export { extractMessage } from "./message/extract-message.ts";
export { escapeLabel, readLabel } from "./message/labels.ts";
export { readStatement } from "./message/prose.ts";
export { revertedShas } from "./message/reverts.ts";
export { readLabelledSections } from "./message/sections.ts";
export { isEntryId, sectionsToFindings, withImpliedAlternatives } from "./message/sections-to-findings.ts";
export { readSubject } from "./message/subject.ts";
export {
  BULLET,
  FENCE,
  isPlaceholderAnswer,
  joinLines,
  joinParagraphs,
  sentences,
  splitLines,
} from "./message/text.ts";
export { cued, isOneOf, mentions } from "./quick-match.ts";
export { comparableText, SHORTEST_REASON, withoutRepeatedNotes } from "./repeated-notes.ts";
