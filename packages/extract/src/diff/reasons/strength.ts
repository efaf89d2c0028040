import type { QuotedFrom } from "@whytrail/history";
import { rejectedInProse } from "../../message/alternatives.ts";
import { hasChinese } from "../../message/clauses/classify.ts";
import { namesGain, statedGoal } from "../../message/goal.ts";
import { cued, hasWord, mentions } from "../../quick-match.ts";
import { CUES, IMPLIED_IN_CHINESE, STATED_IN_CHINESE, type Tier } from "./cues.ts";
import { statesConstraint } from "./facts.ts";

/** Where a passage stands. A test's name is judged apart from its comments. */
export type PassageKind = QuotedFrom["place"] | "test name";

/** How far each tier of cue is trusted in each kind of passage. A manual describes, and a test explains itself. */
const STRENGTHS: Record<PassageKind, Partial<Record<Tier, number>>> = {
  changelog: { STATED: 6, FIRM: 6, PAST_FAULT: 6, PURPOSE: 5, IMPLIED: 5, USE: 5, SYMPTOM: 3, HINTED: 3 },
  comment: {
    STATED: 5,
    FIRM: 5,
    PAST_FAULT: 3,
    PURPOSE: 4,
    IMPLIED: 4,
    USE: 2,
    HINTED: 2,
    CONSTRAINT: 2,
    GUARDED: 2,
  },
  docstring: { STATED: 4, FIRM: 3, PAST_FAULT: 1, PURPOSE: 1, USE: 1 },
  docs: { STATED: 2, FIRM: 1, USE: 1 },
  test: { PAST_FAULT: 4, STATED: 2, FIRM: 2, PURPOSE: 1, IMPLIED: 1, GUARDED: 1 },
  "test name": { STATED: 2, FIRM: 2, GUARDED: 1 },
};

/** A passage that is weaker than this is kept only when the commit has no better one. */
export const CONVINCING = 3;
/** After two reasons, a commit's other comments are mostly about details, and need this strength. */
export const EXPLICIT = 5;

/** What a function returns is no reason, whatever words tell it. */
const DESCRIBES = cued(
  "^return|^whether|^true|^false|^indicat|^determin|^test|^verif|check|^返回",
  /^(?:returns?|whether|true|false|(?:indicates?|determines?|tests?|verif(?:y|ies)) (?:if|whether|to))\b|(?:^|, )checks? (?:if|whether)\b|^返回/,
);

/** "The example below fails because…" teaches the reader of a manual. */
const WALKS_THROUGH = cued(
  "example|following",
  /\b(?:(?:following|this|above|previous|next) (?:example|test|snippet)|example (?:above|below))\b/i,
);

/** In "Raised when the lock is lost because it expired", the "because" is part of the condition. */
const CONTRACT = cued(
  "^return|^rais|^throw|^panic|^fail|error|exception|^called|^emitted|happens|occurs",
  /^(?:(?:an? |the |this )?(?:error|exception)|returns?|returned|raise[sd]|throw[sn]|panics|fails|called|emitted|this (?:\w+ )?(?:happens|occurs))\b[^,;]{0,60}? ?\b(?:if|when)\b[^,;]*$/i,
);

let cuesByWord: Map<string, { tier: Tier; phrase: RegExp | undefined }[]> | undefined;

function indexCues(): NonNullable<typeof cuesByWord> {
  const index: typeof cuesByWord = new Map();
  for (const tier of Object.keys(CUES) as Tier[]) {
    for (const [words, phrase] of CUES[tier]) {
      const cue = { tier, phrase };
      for (const word of words.split(" ")) {
        const cues = index.get(word);
        if (cues) cues.push(cue);
        else index.set(word, [cue]);
      }
    }
  }
  return index;
}

function strongestCue(sentence: string, strengths: Partial<Record<Tier, number>>): number {
  cuesByWord ??= indexCues();
  // A cue inside quotes is being talked about, not used.
  const written = sentence.toLowerCase();
  const unquoted = mentions('"|`|“', written)
    ? written.replace(/"[^"]*"|``[^`]*``|`[^`\s][^`]*`|“[^“”]*”/g, (quote) =>
        /error|exception|warning/.test(quote) ? "quotederror" : "quoted",
      )
    : written;
  // 不支持的 names a kind of thing, and a to-do that something is not supported explains nothing.
  const lower = hasWord("^todo|^fixme", unquoted)
    ? unquoted.replace(/support|不支持/g, "")
    : unquoted.replaceAll("不支持的", "");
  const describes = DESCRIBES.test(lower);
  let best = 0;
  const consider = (tier: Tier, isThere: () => boolean): void => {
    const strength = strengths[tier] ?? 0;
    if (strength > best && (tier === "STATED" || !describes) && isThere()) best = strength;
  };
  for (const word of new Set(lower.match(/[a-z]{2,}/g))) {
    for (const { tier, phrase } of cuesByWord.get(word) ?? [])
      consider(tier, () => phrase?.test(lower) ?? true);
  }
  if (hasChinese(lower)) {
    const hasAny = (words: string) => () => words.split(" ").some((word) => lower.includes(word));
    consider("STATED", hasAny(STATED_IN_CHINESE));
    consider("IMPLIED", hasAny(IMPLIED_IN_CHINESE));
  }
  return best;
}

/**
 * How surely a sentence says why; 0 if it does not. Goes by cue words, in English and Chinese, and in an English comment
 * also by grammar. Now and then a reason is missed, or a description is kept.
 */
export function reasonStrength(sentence: string, kind: PassageKind): number {
  if (!/ \S+ \S+ |[\u4e00-\u9fff]/.test(sentence)) return 0;
  if (kind === "changelog") return itemStrength(sentence);
  const strength = strongestCue(sentence, STRENGTHS[kind]);
  // What a manual advises or promises its reader is not why the code is as it is.
  const isManual = kind === "docs" || kind === "docstring";
  if (strength > 0 && isManual && addressesReader(sentence)) return 0;
  // A short comment in a test tells one of its steps.
  if (kind === "test" && strength > 0 && strength < CONVINCING && isShort(sentence))
    return strongestCue(sentence, { STATED: 2, GUARDED: 1 });
  if (kind !== "comment" || strength >= CONVINCING || DESCRIBES.test(sentence.toLowerCase())) return strength;
  return turnsDownOption(sentence) ? CONVINCING : strength || Number(statesConstraint(sentence));
}

/** "**fixed:**", "[BUG]", "gh-12:", "PERF #3:" or a module's name, before the item itself. */
const ITEM_LABEL = cued(
  ":|^[|^**",
  /^(?:(?:\*\*[^*]{1,30}\*\*:?|\[[\w ]{1,20}\]:?|(?:[\w/.`#,()-]{1,30} ){0,2}[\w/.`#()-]{1,30}:) ){1,2}/,
);

/** Some cues count only at an item's start, so it is also read without its label. */
function itemStrength(sentence: string): number {
  const label = ITEM_LABEL.exec(sentence)?.[0] ?? "";
  const item = sentence.slice(label.length);
  const asFix = mentions("fix|bug", label) && !mentions("^fix", item) ? `Fixed ${item}` : item;
  const strength = Math.max(
    ...[...new Set([sentence, item, asFix])].map((text) => strongestCue(text, STRENGTHS.changelog)),
  );
  return strength || (statedGoal(item) || namesGain(item) ? CONVINCING : 0);
}

const addressesReader = (sentence: string): boolean =>
  /\byour?\b/i.test(sentence) || CONTRACT.test(sentence) || WALKS_THROUGH.test(sentence);

const isShort = (sentence: string): boolean => !hasChinese(sentence) && sentence.split(" ").length < 14;

/** Elsewhere than in a comment, "X instead of Y" only tells what changed. */
function turnsDownOption(sentence: string): boolean {
  if (!["instead", "rather", "而"].some((word) => sentence.includes(word))) return false;
  return sentence.includes("rather than") || rejectedInProse(sentence).length > 0;
}

/** Whether a sentence tells what went wrong, and not what was decided. */
export const tellsOfFault = (sentence: string): boolean =>
  strongestCue(sentence, { PAST_FAULT: 1 }) > 0 ||
  (strongestCue(sentence, { SYMPTOM: 1 }) > 0 && /^fix|\bno longer\b/i.test(sentence));
