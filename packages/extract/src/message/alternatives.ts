import type { Decision } from "@whytrail/history";
import { cued, mentions } from "../quick-match.ts";
import { statesChoice } from "./choice.ts";
import { verbForm } from "./clauses/english-words.ts";
import { splitAtConnective } from "./split-reason.ts";
import { BULLET, joinLines, listItems, maskQuotes, sentences, trimClause } from "./text.ts";

export type Alternative = Decision["rejected_alternatives"][number];

const OPTION_LENGTH = 120;
const CONTRAST = cued(
  "instead of|rather than|in place of|opposed to|而",
  /\b(?:instead of|rather than|in place of|as opposed to)\s|而不是|而非|而不用|而不采用|而不使用/i,
);
const PREFERENCE = cued(
  " over | not ",
  /\b(?:chose|choose|chosen|picked|pick|prefer(?:red)?|favou?r|(?:went|go|going) with) (?:\S{1,40} ){1,5}?over |^use \S{1,40}(?: \S{1,40})?,? not (?!only|just)/i,
);
const OPTION_END =
  /[,;:!?](?: |$)|[，；：。！？（]|\.$|\.?\[\d+\]| \(| [-–—]{1,2} |—| (?:because|since|so|as|which|when|whenever|if|unless|while|but|where|due to|in order|to (?:avoid|prevent|make|keep|ensure|allow|reduce|get|fix))\b|因[为為]|由于|以便|以免/;
// In "it returns 0 instead of 1", what follows is what was wanted, not what was turned down.
const SYMPTOM =
  /\b(?:was|were|returns|returned|shows|showed|shown|prints|printed|gets|got|wrongly|incorrectly|mistakenly|accidentally|currently|previously|used to|always \w+ed|whether|even if|contains?|don't|do not|never)\b|^fix(?:e[sd])? (?!.*\bby\b)|错误地|误用|返回|显示了|^(?:\w{1,20}[:：] ?)?(?:修复|解决)/i;

/** The alternative that a sentence rejects. Unless `isChoice` is set, the sentence must read like a choice. */
function rejectedIn(sentence: string, isChoice: boolean): Alternative[] {
  const masked = maskQuotes(sentence);
  const cue = CONTRAST.exec(masked) ?? PREFERENCE.exec(masked);
  if (!cue) return [];
  const start = cue.index + cue[0].length;
  const length = OPTION_END.exec(masked.slice(start))?.index ?? masked.length - start;
  const before = masked.slice(0, start).slice(-400);
  const leads = /^(?:(?:so|but|and|now|however),? )?$/i.test(masked.slice(0, cue.index));
  const chosen = leads ? masked.slice(start + length, start + length + 400) : before;
  if (SYMPTOM.test(chosen) || !(isChoice || statesChoice(chosen))) return [];
  const option = withoutTrailingPhrase(
    withoutStrayBracket(trimClause(sentence.slice(start, start + length))),
  );
  const isVague = /^(?:it|that|this|them|those|these|one|doing (?:so|that|this|it))$/i.test(option);
  // "Instead of crashing" names the fault that is mended, which nobody weighed as an option.
  const isFault = !option.includes(" ") && verbForm(option, "fault") === "ing" && option !== "blocking";
  return option && !isVague && !isFault && option.length <= OPTION_LENGTH ? [{ option, reason: "" }] : [];
}

/**
 * Cuts "in the parser" from "Y in the parser", and "to save time" from "Y to save time". An option that starts with a
 * verb or an article is kept whole.
 */
export function withoutTrailingPhrase(option: string): string {
  const place = maskQuotes(option).search(/ (?:in|for|by|to(?= (?!the |an? |its |our )[a-z]+ \S)) /);
  return place < 0 || /^(?:\w+ly |just )?(?:\w+ing|an?|one) /.test(option) ? option : option.slice(0, place);
}

function withoutStrayBracket(option: string): string {
  const close = option.search(/[)）]/);
  return close >= 0 && !/[(（]/.test(option.slice(0, close)) ? option.slice(0, close) : option;
}

/** The alternative that a title such as "Use X instead of Y" turns down. */
export function rejectedInTitle(title: string): Alternative[] {
  return rejectedIn(title, true);
}

export function rejectedInProse(text: string): Alternative[] {
  if (!mentions("instead|rather|over |in place of|opposed to|而", text)) return [];
  return sentences(text).flatMap((sentence) => rejectedIn(sentence, false));
}

/** The value of `Rejected:` or `Alternatives:`: a list, or "X | why", "X: why", "X (why)", "X because why". */
export function readAlternatives(value: string): Alternative[] {
  const lines = value.split("\n");
  const items = lines.some((line) => BULLET.test(line)) ? listItems(value) : [joinLines(lines)];
  return items.flatMap(splitOptions).map(readAlternative);
}

function splitOptions(item: string): string[] {
  if (item.includes("|")) return [item];
  const masked = maskQuotes(item).replace(/[(（][^()（）]{0,300}[)）]/g, (aside) => "_".repeat(aside.length));
  const hasReason = /[:：—–]| - /.test(masked) || splitAtConnective(masked).reason !== "";
  const parts = masked.split(hasReason || /[;；]/.test(masked) ? /[;；]/ : /,(?= )|[，、]/);
  // "Redis, which needs a second server" is one option, and "Redis, Memcached" is two.
  const isList = hasReason
    ? parts.every((part) => readAlternative(part.trim()).reason)
    : /[;；]/.test(masked) || parts.every((part) => isName(part.trim()));
  if (!isList) return [item];
  let from = 0;
  const options = parts.map((part) => {
    from += part.length + 1;
    return item.slice(from - part.length - 1, from - 1).trim();
  });
  return options.filter(Boolean);
}

function isName(part: string): boolean {
  const words = part.replaceAll("_", "").trim().split(" ");
  return words.length <= 4 && !/^(?:which|but|too|as|it|not|no)\b|^(?:但|太|会|需要|不)/i.test(part);
}

function readAlternative(item: string): Alternative {
  const masked = maskQuotes(item);
  const divider = / ?[|｜] ?/.exec(masked) ?? /: |：| (?:--?|[–—]) |—{1,2}/.exec(masked);
  const open = /[)）]\.?$/.test(item) ? masked.search(/ \(|（/) : -1;
  if (divider && divider.index > 0 && (open < 0 || divider.index < open || /[|｜]/.test(divider[0]))) {
    return {
      option: item.slice(0, divider.index).trim(),
      reason: item.slice(divider.index + divider[0].length).trim(),
    };
  }
  const { title, reason } = splitAtConnective(item);
  if (reason || open <= 0) return { option: title, reason };
  return { option: item.slice(0, open), reason: item.slice(open).replace(/^ \(|^（|[)）]\.?$/g, "") };
}
