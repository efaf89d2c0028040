import { commentSentences } from "../comments/prose.ts";
import type { AnalysedFile } from "../extractor.ts";
import { type PassageKind, reasonStrength } from "./strength.ts";

/** A comment, a changelog item, a paragraph or a test's name that the commit wrote. */
export interface Passage {
  file: AnalysedFile;
  kind: PassageKind;
  /** The line that it starts on, from 1. */
  line: number;
  /** Redacted, and each on one line. */
  paragraphs: string[];
  /** Its lines that were there before. */
  unchanged?: string;
}

/** Passages that are examined, of which some will prove to be old. */
export const MAX_PASSAGES = 300;
/** Anything longer is pasted data. */
export const MAX_PASSAGE_CHARS = 8000;

export const givesReason = (paragraph: string, kind: PassageKind): boolean =>
  commentSentences(paragraph).some((sentence) => reasonStrength(sentence, kind) > 0);
