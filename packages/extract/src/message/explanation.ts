import { cued, isOneOf, mentions } from "../quick-match.ts";
import { rejectedInProse } from "./alternatives.ts";
import { isListedSubject } from "./body.ts";
import { bringsSomethingNew, clauseKind, hasChinese } from "./clauses/classify.ts";
import { verbForm } from "./clauses/english-words.ts";
import { tellsWhy } from "./clauses/kind.ts";
import { splitClauses } from "./clauses/split.ts";
import { hasPlainReason, splitReason } from "./split-reason.ts";
import { isBugFix, readSubject } from "./subject.ts";
import { BULLET, maskQuotes, paragraphs, sentences } from "./text.ts";

const BOT_NOTES = cued(
  "bumps|updated-dependencies|following updates",
  // A host wraps these lines at any space.
  /^Bumps\s+(?:\[|the\s+\S+\s+group)|^updated-dependencies:$|^This PR contains the following updates:/m,
);
const COURTESY = cued(
  "thank|谢|创作|点|⭐|支持",
  /^(?:many )?thank(?:s| you)(?! to\b)|^感谢|^谢谢|创作不易|点赞|点亮|⭐|\bStar 支持/i,
);
// A pointer to where the reason is, or the subject that a web editor gave a squashed commit.
const POINTER = cued(
  " #| http|^* ",
  /^(?:see|as explained in|(?:partially )?(?:ported|copied|taken)(?: from)?) (?:#\d+|https?:\S+)(?: for [\w ]{1,30})?\.?$|^\* (?:Update|Create|Delete) \S+$/i,
);
const LINK = cued("^http", /^https?:\S+$/);
export const CHECKBOX = cued(" [", /^\s{0,8}[-*+] \[[ xX]\]/);
// These look back at how things were, or ahead to what the change is for.
const EXPLAINS = cued(
  "^previously|^before|^currently|^until|^without|^otherwise|^because|^so|^since|^...|^to |^in order|" +
    "^for | way| allow| enable| fixes|caus|lead|led to|result|因|之前|此前|原先|为了|由于|导致",
  /^(?:previously|before(?: that| this(?: \w+)?)?(?=,)|currently|until now|without (?:this|it)|otherwise|because|so|since(?= \S+ \S+ \S+ \S+)(?! v?\d)|(?:\.{3})?to avoid|(?:in order )?to (?:avoid|prevent|keep|make|ensure|reduce|fix|allow)|for (?:consistency|better|compat\w*|\w+ (?:purposes|reasons))|(?:this|that|it) (?:way|allows?|enables?|fixes))\b|\b(?:caus(?:e[sd]?|ing)(?= )|leads? to|led to|results? in)\b|^(?:之前|此前|原先|为了|因为|由于)|导致|[原根]因[是在]/i,
);
const ENGLISH = /\b(?:the|to|of|and|for|is|with|on|from|this|that|it|by|at)\b/i;
const OTHER_SCRIPT = /[\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff\u3040-\u30ff\uac00-\ud7af]/;
const WORD = /[A-Za-z\u00c0-\u1fff\uac00-\ud7af][^\s\u3040-\u9fff]*|[\u3040-\u9fff]{2}/g;
const HEADING = /^#{1,6} /;
const MOST_SENTENCES = 40;

export const isBotNotes = (text: string): boolean => BOT_NOTES.test(text);

/** Prose that explains something. A list or a retelling of the changes, thanks or a bot's release notes does not. */
export function explanatoryProse(prose: string, summary: string): string {
  if (!prose || isBotNotes(prose)) return "";
  const isAside = (line: string): boolean =>
    isListedSubject(line) ||
    CHECKBOX.test(line) ||
    COURTESY.test(line) ||
    LINK.test(line) ||
    POINTER.test(line);
  // A host's squash lists the subject again.
  const subject = summary.endsWith(")") ? summary.replace(/ \(#\d+\)$/, "") : summary;
  const text = paragraphs(withoutChecklists(prose))
    .filter((part) => part.replace(BULLET, "") !== subject && !tellsOrigin(part))
    .filter((part) => !part.split("\n").every(isAside) || listsReason(part))
    .join("\n\n");
  const running = text
    .split("\n")
    .map((line) => (BULLET.test(line) || /^\s|^#{1,6} /.test(line) ? "" : line));
  const explains =
    sentences(running.join("\n"))
      .slice(0, MOST_SENTENCES)
      .some((sentence) => isExplanation(sentence, summary)) || listsReason(text);
  return explains ? text : "";
}

/** A host wraps a pull request's checklist without indenting it, so an item runs to the next bullet or blank line. */
function withoutChecklists(prose: string): string {
  if (!mentions("[x]|[ ]", prose)) return prose;
  let inItem = false;
  const lines = prose.split("\n").filter((line) => {
    inItem =
      CHECKBOX.test(line) || (inItem && line.trim() !== "" && !BULLET.test(line) && !HEADING.test(line));
    return !inItem;
  });
  // A heading that is left with nothing under it says nothing.
  let hasText = false;
  const kept = lines.reverse().filter((line) => {
    const isHeading = HEADING.test(line);
    const stays = !isHeading || hasText;
    hasText = !isHeading && (hasText || line.trim() !== "");
    return stays;
  });
  return kept.reverse().join("\n").trim();
}

/** "This is a backport of #12 as merged into main" tells where a change is from, and not why it was made. */
function tellsOrigin(paragraph: string): boolean {
  return (
    mentions("backport|cherry", paragraph) &&
    /^\W{0,3}(?:this is an? (?:\w+ )?)?(?:backport|cherry.pick)(?:ed)? (?:of|from)\b/i.test(paragraph) &&
    sentences(paragraph).length === 1 &&
    !/\b(?:because|since|so|needs?|needed|to (?:fix|avoid|prevent))\b/.test(paragraph)
  );
}

/** The effect that is hoped for, or the slip that is undone, though the sentence has the form of a change. */
function tellsEffectOrSlip(sentence: string, summary: string): boolean {
  const [first, second = "", verb = "", object] = sentence.toLowerCase().split(" ", 4);
  if (first === "this" && isOneOf("should|will|would", second))
    return verb === "make"
      ? object !== "the"
      : Boolean(verbForm(verb, "gain") ?? (second === "will" && verbForm(verb, "act")));
  if (mentions("by mistake|by accident", sentence)) return true;
  // In a fix, what was done before is the fault.
  return first === "by" && sentence.includes("instead of ") && isBugFix(readSubject(summary));
}

/** An item of a list is most often one more change, so it must give a reason for one, or tell of a fault. */
function listsReason(text: string): boolean {
  const lines = text.split("\n").filter((line) => !CHECKBOX.test(line) && !/^#{1,6} /.test(line));
  if (!lines.some((line) => BULLET.test(line) || /^\s/.test(line))) return false;
  return sentences(lines.join("\n"))
    .slice(0, MOST_SENTENCES)
    .some(
      (item) =>
        givesReason(item) ||
        (/n't\b|\b(?:not|was|were|too)\b|[不没太]/.test(item) &&
          clauseKind(maskQuotes(item)) === "statement"),
    );
}

function givesReason(sentence: string): boolean {
  return (
    EXPLAINS.test(maskQuotes(sentence)) ||
    splitReason(sentence).reason !== "" ||
    rejectedInProse(sentence).length > 0
  );
}

/** The cheapest test comes first. */
const isExplanation = (sentence: string, summary: string): boolean =>
  hasPlainReason(sentence) || opensWithExplanation(sentence, summary) || givesReason(sentence);

function opensWithExplanation(sentence: string, summary: string): boolean {
  const unquoted = maskQuotes(sentence);
  const masked = unquoted.includes("http") ? unquoted.replace(/https?:\S+/g, "_") : unquoted;
  const [opening] = splitClauses(masked);
  const first = opening && clauseKind(opening.text, true);
  const words = masked.match(WORD)?.length ?? 0;
  if (!first || (/[:：?]$/.test(sentence) && words < 6)) return false;
  if (tellsWhy(first) || (first === "condition" && words > 6)) return words > 1;
  if (words > 4 && tellsEffectOrSlip(masked, summary)) return true;
  if (first === "description") return !bringsSomethingNew(readSubject(summary).description);
  // No rule here can judge another language, so its prose is kept.
  if (OTHER_SCRIPT.test(masked) && !ENGLISH.test(masked)) return words >= 3;
  return (
    first === "phrase" && !hasChinese(masked) && !ENGLISH.test(masked) && words >= 5 && sentence.endsWith(".")
  );
}
