import type { Bug, Decision } from "@whytrail/history";
import { fingerprint } from "../notes/fingerprint.ts";

/** A shorter text may be said twice by chance. */
const TELLING_CHARS = 40;

/** The words that make a quote what it is. A title is left out, since it may be the commit's subject. */
export function quotedTexts(part: Decision | Bug): string[] {
  const texts =
    "title" in part
      ? [
          part.rationale,
          part.rejected_alternatives.map(({ option, reason }) => `${option} ${reason}`).join("\n"),
        ]
      : [part.root_cause];
  return texts.filter(Boolean);
}

/** Without spaces and ASCII punctuation, which differ between Markdown and its plain text. */
export const lettersOf = (text: string): string => text.replace(/[\s!-/:-@[-`{-~]+/g, "");

/** A hash of the whole quote, then one of each paragraph, by which it is known when another commit cuts it differently. */
export function passagesOf(part: Decision | Bug): string[] {
  const paragraphs = quotedTexts(part).flatMap((text) => text.split("\n\n").map(lettersOf));
  const telling = paragraphs.filter(({ length }) => length >= TELLING_CHARS);
  return [...new Set([paragraphs.join(""), ...telling].map(fingerprint))];
}
