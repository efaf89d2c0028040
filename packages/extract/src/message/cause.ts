import { cued, hasWord, isOneOf } from "../quick-match.ts";
import { statesChoice } from "./choice.ts";
import { clauseKind, hasChinese } from "./clauses/classify.ts";
import { splitClauses } from "./clauses/split.ts";
import { maskQuotes, sentences, trimClause } from "./text.ts";

const FAILURE =
  /\b(?:crash(?:e[sd])?|fail(?:s|ed|ing|ures?)?|broke|broken|hangs?|hung|leak(?:s|ed)?|segfaults?|panic(?:s|ked)?|deadlock(?:s|ed)?|thr[eo]ws?|timed out|times out|wrong(?:ly)?|incorrect(?:ly)?|lost|dropped|twice|flaky|(?:this|it|bug|error|problem) (?:happen|occurr?)(?:s|ed))\b|崩溃|失败|报错|异常|错误|泄[漏露]|丢失|卡死|死锁|超时|问题/i;
// "The test would fail because…" explains a choice, and "a failure is fine because…" no fault at all.
const NO_FAULT =
  /\b(?:not|would|could|may|might|won't|cannot|can|never|if|fine|ok|okay|safe|harmless|but)\b/i;
const BECAUSE = cued("because|due to|因|是由于", /\b(?:because of|because|due to)\b|因[为為]|是由于/i);
const NAMED = cued(
  "root cause|underlying cause|the cause|caused by|因",
  /\b(?:(?:root|underlying|the) cause(?: of (?:\S{1,40} ){0,5}?\S{1,40})? (?:is|was)(?: that|:|(?= (?:an?|the|our) ))|^(?:this|it|the|these|that)\b[^,]{0,60}? (?:is|was|are|were) caused by|^caused by(?!:)) |(?:根因|根本原因|原因)(?:是|在于)/i,
);
const CAUSED_BY = cued("caused by ", /\bcaused by /i);
const LEADS_TO = cued(
  "导致|引起|造成",
  /(?:由于|(?<!原)因[为為]?(?![此素]))([^，,。；;]{2,120}?)[，,]?(?:而|所)?(?:导致|引起|造成)/,
);

/** The cause of a fault, only where the subject or a sentence of the body names one. */
export function statedCause(subject: string, body: string): string {
  const inSubject = CAUSED_BY.exec(maskQuotes(subject));
  if (inSubject) return withoutRemedy(subject.slice(inSubject.index + inSubject[0].length));
  for (const sentence of [subject, ...sentences(body)]) {
    const cause = causeInSentence(sentence);
    if (cause) return withoutRemedy(cause);
  }
  return trimClause(causeInSubject(subject));
}

// What speaks of the remedy or of what might be, and not of how the fault came about.
const NO_CAUSE =
  "^so|^to|^for|^in order|^otherwise|^or|^and|^but|^also|^while|^fixes|^this is|^this way|^we need|" +
  "^we want|^we can|would|should|could|might|may|will|now|best|required|fine|safe|harmless|needed|" +
  "necessary|unused|better|faster|simpler|cleaner|safer|easier";
const NO_CAUSE_IN_CHINESE = /^(?:为了|以|避免|防止|否则|不然|免得|方便|这样)|更[快好简安]/;
const isNoCause = (text: string): boolean =>
  hasWord(NO_CAUSE, text.toLowerCase()) ||
  hasWord("i|I", text) ||
  (hasChinese(text) && NO_CAUSE_IN_CHINESE.test(text));

const ONLY_SYMPTOM =
  /\b(?:crash|fail|broke|break|hang|hung|thr[eo]w|errors?\b|work|report|complain|saw|see\b)|崩溃|失败|报错|白屏|闪退|反馈/i;
const WENT_WRONG =
  /n't\b|\b(?:not|no|never|only|was|were|had|but|previously|always|\w{3,}ed|returns?|ignores?|assumes?|expects?)\b|[不没未只会了]/i;
const CONSEQUENCE =
  /,? (?:so|which (?:caus|ma[dk]e|le[ad]|br[oe]|result|mean)\w*|causing|leading to|resulting in) |[，,]?(?:导致|造成|所以)/;

/**
 * The cause that a fix gives without calling it one: a statement of what was wrong, as the subject's reason or at the
 * start of the body. A body that only repeats the failure has told a symptom.
 */
export function causeInReason(reason: string, body: string): string {
  const isFact = (text: string): boolean => {
    const opening = splitClauses(maskQuotes(text)).slice(0, 2);
    const isStated = opening.some(
      ({ text }) =>
        isOneOf("statement|description", clauseKind(text, true)) ||
        (hasChinese(text) && clauseKind(text) === "judgement"),
    );
    return isStated && clauseKind(opening[0]?.text ?? "", true) !== "change" && !isNoCause(maskQuotes(text));
  };
  if (reason && isFact(reason)) return withoutRemedy(reason);
  for (const sentence of sentences(body).slice(0, 3)) {
    const masked = maskQuotes(sentence);
    const effect = masked.search(CONSEQUENCE);
    const isCause =
      effect > 0
        ? isFact(sentence.slice(0, effect))
        : isFact(sentence) && WENT_WRONG.test(masked) && !ONLY_SYMPTOM.test(masked);
    if (isCause) return withoutRemedy(sentence);
  }
  return "";
}

const HAS_EFFECT = cued(
  " causing | leading to | resulting in ",
  /(?<!\b(?:from|without|by|not|bug|issue|error)|,) (?:causing|leading to|resulting in) \S/i,
);

/** "A stale cache causes a crash", and 修复缓存导致花屏的问题, the usual form of a Chinese fix. */
function causeInSubject(subject: string): string {
  if (subject.includes("导致")) {
    const blamed =
      /(?:修复|修正|解决|防止|避免)了?[:： ]?([^。；;]{2,80}?)[，, ]?(?:而|所|时?可能会?|会|时)?导致/.exec(
        subject,
      )?.[1];
    // With a second verb, what stands before it is another change.
    return blamed && !/修复|解决|防止|避免|问题[，,]|bug[，,]/i.test(blamed) ? blamed : "";
  }
  const effect = HAS_EFFECT.exec(maskQuotes(subject));
  if (effect) {
    // Quoted with its effect, as a sentence of the body is. After an order, it would hold the remedy too.
    const start = /^fix(?:e[sd])? /i.exec(subject)?.[0].length ?? 0;
    const kind = clauseKind(subject.slice(start, effect.index));
    if (effect.index > start && kind !== "change" && kind !== "purpose") return subject.slice(start);
  }
  const at = maskQuotes(subject).indexOf(" causes ");
  if (at < 0) return "";
  const blamed = subject.slice(0, at).replace(/^fix(?:e[sd])? /i, "");
  return statesChoice(blamed) || /(?:\b(?:that|which|it|this|root|the)|,)$/i.test(blamed) ? "" : blamed;
}

/** In "failed because the clock was off, so sync it first", the cause ends where the fix begins. */
function withoutRemedy(cause: string): string {
  const end = maskQuotes(cause).search(
    /[,;] (?:so|and now|now|fix(?:ed)? (?:it|this|by)) |[，；](?:所以|因此|现在?已?改|改[为用成])/,
  );
  return trimClause(end > 0 ? cause.slice(0, end) : cause);
}

function causeInSentence(sentence: string): string | undefined {
  const masked = maskQuotes(sentence);
  const named = NAMED.exec(masked);
  if (named) return sentence.slice(named.index + named[0].length);
  const leading = LEADS_TO.exec(sentence)?.[1];
  const cue = BECAUSE.exec(masked);
  if (leading || !cue) return leading;
  // In a long sentence there is no telling which clause "because" belongs to.
  const effect = masked.slice(0, cue.index);
  // In "when it fails (say because X), the entry stays", X is only an aside.
  if (effect.lastIndexOf("(") > effect.lastIndexOf(")") && masked.includes("), ", cue.index))
    return undefined;
  const isError =
    /(?:error|denied) $/i.test(effect) && cue[0].includes(" ") && !/^(?:ignore|skip|suppress)/i.test(effect);
  const isFault = effect.length <= 100 && (isError || FAILURE.test(effect)) && !NO_FAULT.test(effect);
  return isFault ? sentence.slice(cue.index + cue[0].length) : undefined;
}
