import { cued, mentions } from "../quick-match.ts";
import { clauseKind } from "./clauses/classify.ts";
import { splitClauses } from "./clauses/split.ts";
import { maskQuotes, trimClause } from "./text.ts";

/** Something that was tried or weighed, and given up. */
export interface Trial {
  option: string;
  reason: string;
  /** Where the sentence says what was done instead. */
  outcomeStart: number | undefined;
}

export const mentionsTrial = (text: string): boolean =>
  mentions(
    "tried|consider|looked|evaluat|experiment|attempt|thought|gave|played|n't work|dead end|could have|would have|alternative|option w|option is|试|本来|原本|考虑过|调研|评估",
    text,
  );

const TRIED =
  /(?:^|[,;(] ?|- )(?:(?:we|i|also|first|initially|originally) ){0,2}(?:(?:tried(?: out| using)?|considered(?: using)?|looked (?:at|into)|evaluated|(?:experimented|played(?: around)?) with|attempted|thought about) (.{1,60}?)(?: first| here| instead)?|gave (.{1,60}?) a (?:shot|try|go))(?:[,;:] (?:but )?| but | and (?=(?:it|the|they) )| \(| [-–—]{1,2} |—)|^([^,;]{1,40}?) (?:didn't work(?: out)?|was a dead end)[,;:] /i;
// An option that was only weighed is given up by the "but" that follows it.
const WEIGHED = cued(
  "could have|would have|alternative|option w|option is|considered|was tried|were tried|also tried",
  /^(?:(?:we|i) could have (?:used |gone with )(.{1,60}?)|(?:an|another|one|the) (?:\w+ )?(?:alternative|option) (?:would be|would have been|was|is) (?:to use )?(.{1,80}?)|(?!(?:it|this|that|we|i) )([^,;]{1,60}?) (?:would have (?:been \w+er|worked)(?: too)?|(?:was|were) (?:also )?(?:considered|tried)))(?: instead| here)?,? but /i,
);
const TRIED_IN_CHINESE =
  /(?:尝?试[过了]|尝试(?=.{1,40}(?:但|不行|放弃))|[本原][来本](?:想|打算|准备)|考虑过|调研[过了]|评估[过了])(?:一下|下)?(?:使?用)? ?(.{1,40}?) ?(?:[，,；;（] ?(?:但是?|不过|可是|结果|发现)?|但是?|结果|发现)/;
const WENT_WELL =
  /\b(?:works|fine|good|great|ok|faster|better|smaller|simpler)\b|没问题|正常|不错|更[快好]|可以/i;
const OUTCOME =
  /^(?:so |and |now )?(?:(?:we|i|we're|i'm) )?(?:back to|went|kept|stuck|settled|ended up|stay|stick|go|keep|us(?:e|ing)|revert|roll|switch|fall|fell)|^(?:所以|最[后终]|还是|先|只好|继续|改|换|回|退|保[留持]|放弃|维持)/i;

/** "Tried X, too slow, going back to Y", and 试过 X，太慢，改回 Y. */
export function readTrial(sentence: string): Trial | undefined {
  if (!mentionsTrial(sentence)) return undefined;
  const masked = maskQuotes(sentence).slice(0, 600);
  const match = WEIGHED.exec(masked) ?? TRIED.exec(masked) ?? TRIED_IN_CHINESE.exec(masked);
  const name = match?.slice(1).find(Boolean);
  if (!match || !name || /^to (?:fix|make|get|be)\b/.test(name)) return undefined;
  const reasonStart = match.index + match[0].length;
  // "So" ends a clause as a comma does. Its stand-in has the same length, so that positions still hold.
  const clauses = splitClauses(masked.slice(reasonStart).replace(" so ", " => "));
  const outcome = clauses.find(
    ({ text, joiner }, at) =>
      at > 0 && (OUTCOME.test(text) || /^(?:[;；]|=>)$/.test(joiner) || clauseKind(text) === "change"),
  );
  const outcomeStart = outcome && reasonStart + outcome.start;
  const reason = trimClause(sentence.slice(reasonStart, outcomeStart).replace(/ so $/, "")).replace(
    /^([^(（]*)[)）]/,
    "$1",
  );
  // "Tried it on Safari, works fine" gave nothing up.
  if (
    !reason ||
    (WENT_WELL.test(reason) &&
      !/n't|\b(?:not?|but|barely)\b|但|不(?!错)/.test(reason) &&
      !/\bbut\b|但/.test(match[0]))
  )
    return undefined;
  const at = masked.indexOf(name, match.index);
  return { option: sentence.slice(at, at + name.length), reason, outcomeStart };
}
