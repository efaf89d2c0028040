import { cued, hasWord, isOneOf, mentions } from "../../quick-match.ts";
import { isRemark, isVerdictAt } from "./english-phrases.ts";
import { isIn, verbForm } from "./english-words.ts";
import type { ClauseKind } from "./kind.ts";

const OPINION =
  "not|no|never|only|already|still|anyway|anymore|too|but|was|were|would|should|cannot|must|twice|" +
  "itself|natively|previously|currently|before|used to|out of the box|for us";
const ADVERBS = "already|still|never|always|only|just|now|sometimes|often|rarely";
const SUBJECT_WITH_VERB = cued("'", /^\w+'(?:re|ll|ve|d|m)$|^(?:it|that|there|nobody|everything)'s$/);
const NOW = cued("now ", /(?<!for |right |by |until )\bnow (?!that)/);

const hasOpinion = (text: string): boolean =>
  hasWord(OPINION, text) || (text.includes("n't") && /n't\b/.test(text));
const isAdverb = (word: string): boolean =>
  isOneOf(ADVERBS, word) || (word.endsWith("ly") && /^\w{6,}$/.test(word));

const isAnyVerb = (word: string | undefined) => verbForm(word, "fault", "state", "edit", "act", "gain");
const isAuxiliary = (word: string | undefined = ""): boolean =>
  isIn("auxiliary", word) ||
  (word.includes("'") && /n't$|'(?:re|ll|ve|d|m)$|^(?:it|that|there|nobody|everything)'s$/.test(word));
const isGlue = (word: string | undefined): boolean => isIn("preposition", word) || isIn("subordinator", word);
const endsInS = (word: string, notAfter: string): boolean =>
  word.length > 1 && word.endsWith("s") && !isOneOf(notAfter, word.at(-2));
const isPlural = (word: string): boolean =>
  endsInS(word, "s|u") || isOneOf("people|we|they|i|you|both|some|most|all|many", word);

/** The kind of an English clause. No dictionary holds every verb, so small words and endings do most of the work. */
export function englishKind(clause: string, guessesVerbs: boolean): ClauseKind {
  const all =
    clause
      .toLowerCase()
      .replaceAll("’", "'")
      .match(/[\w&+#][\w'./#@%+-]*(?<![.'])/g) ?? [];
  const words = all.slice(
    Math.max(
      0,
      all.findIndex((word) => !isIn("filler", word)),
    ),
  );
  const [first, second] = words;
  if (!first) return "phrase";
  if (isRemark(words)) return "remark";
  // "(was dark)" gives the old value.
  if (
    first === "was" &&
    words.length === 2 &&
    !hasFault(words) &&
    !isVerdict(words) &&
    !second?.endsWith("ing")
  )
    return "remark";
  if (first === "which") return relativeKind(words.slice(1));
  if (isIn("subordinator", first) && first !== "that") return "condition";
  if (first === "this" && isOneOf("commit|pr|patch|change|changeset|pull|mr|release|version", second))
    return predicateKind(words.slice(second === "pull" ? 3 : 2)) ?? "change";
  const verbAt = findVerb(words, guessesVerbs);
  if (verbAt < 0) return predicateKind(words) ?? (isVerdict(all) ? "judgement" : "phrase");
  return statementKind(words, verbAt, all[0] === "now");
}

/** "Which is faster" judges, and "which is the default" does not. */
function relativeKind(words: string[]): ClauseKind {
  if (isVerdict(words) || hasOpinion(words.join(" "))) return "judgement";
  if (predicateKind(words) === "purpose") return "purpose";
  return isAuxiliary(words[0]) || verbForm(words[0], "describes", "edit") ? "phrase" : "statement";
}

/** The kind of a clause that starts with its verb: "add retries", "saves a query", "was leaking". */
function predicateKind(words: string[]): ClauseKind | undefined {
  const [first = "", second, third] = isIn("filler", words[0]) ? words.slice(1) : words;
  if (isOneOf("don't|dont|do|never", first))
    return isOneOf("need|want|have|trust|care|used|called|worked", (second === "not" ? third : second) ?? "")
      ? "judgement"
      : "change";
  if (isAuxiliary(first)) return isOneOf("can|is|are|has|have|should|will", first) ? undefined : "statement";
  if (!second) return verbForm(first, "fault") === "s" || first === "broke" ? "statement" : undefined;
  if (isVerdictAt(words, 0) || (isIn("verdict", first) && isGlue(second))) return "judgement";
  const gain = verbForm(first, "gain");
  // "Fixes typo" lists one more change, and "fixes the crash on iOS" says what the change is for.
  if (
    gain === "s" &&
    (second === "that" || !isGlue(second)) &&
    (first !== "fixes" || hasFault(words) || words.length > 4)
  )
    return "purpose";
  if (gain && mentions("^avoid|^prevent", first) && gain !== "ed") return "purpose";
  if (mentions("^improv|^reduc|^speed|^boost", first) && words.some((word) => isIn("measure", word)))
    return "purpose";
  const fault = verbForm(first, "fault");
  const isComplaint = fault === "s" || (fault === "ed" && (isGlue(second) || isIn("determiner", second)));
  if (isComplaint && second !== "and") return "statement";
  if (
    isOneOf(
      "broke|took|takes|kept|cost|costs|causes|caused|causing|needs|requires|blocks|blocked|slows|got|gets|confused|hides|obscures",
      first,
    )
  )
    return "statement";
  if (verbForm(first, "edit", "act") && !isIn("verdict", first)) {
    const isPredicate = first.endsWith("s") && !verbForm(first, "edit") && !isGlue(second);
    return isPredicate && (isVerdict(words) || hasOpinion(words.join(" "))) ? "statement" : "change";
  }
  return undefined;
}

/** Where the verb is that follows the clause's own subject, or -1. */
function findVerb(words: string[], guessesVerbs: boolean): number {
  const [first = "", second] = words;
  if (SUBJECT_WITH_VERB.test(first)) return 0;
  if (
    isAuxiliary(first) ||
    (isIn("preposition", first) && !isOneOf("on|in|with|without|under|before|after", first))
  )
    return -1;
  if (isIn("pronoun", first) && !isIn("determiner", first) && first !== "that" && second && !isGlue(second))
    return isIn("filler", second) ? 2 : 1;
  if (first === "its" && (isVerdict(words) || /^(?:not|an?|just|only|already)$/.test(second ?? ""))) return 0;
  if (first === "it" && second) return isIn("filler", second) ? 2 : 1;
  // "Cache grows forever" starts with a noun, "cache the token" with an order. Only a close, certain verb tells them apart.
  const form = isIn("verdict", first) ? undefined : verbForm(first, "edit", "act");
  if (
    second &&
    !isIn("plural", first) &&
    form === "s" &&
    verbForm(first, "describes") &&
    !isAuxiliary(second)
  )
    return -1;
  const mayBeOrder =
    form === "base" ||
    form === "ed" ||
    (form === "s" && !isIn("plural", first) && isIn("determiner", second));
  const isEdit = mayBeOrder && verbForm(first, "edit") !== undefined;
  for (let at = 1; at < Math.min(words.length, mayBeOrder ? 4 : 10); at++) {
    const word = words[at] ?? "";
    if (isIn("subordinator", word) || isOneOf("so|as|since|because|sure", word)) break;
    if (mayBeOrder && (isIn("determiner", word) || isIn("preposition", word))) break;
    if (at === 1 && isEdit && takesObjectAt(words, at) && verbForm(word, "state", "act") === "s") return at;
    if (isAuxiliary(word) && words[at - 1] !== "to" && first !== "let") return isEdit && at > 2 ? -1 : at;
    if (!isEdit && isFiniteVerb(words, at, guessesVerbs && !mayBeOrder, mayBeOrder)) return at;
  }
  return -1;
}

const takesObjectAt = (words: string[], at: number): boolean =>
  isIn("determiner", words[at + 1]) || /^\d/.test(words[at + 1] ?? "");

function isFiniteVerb(words: string[], at: number, guesses: boolean, mayBeObject: boolean): boolean {
  const [before = "", word = "", next] = words.slice(at - 1, at + 2);
  const isPronoun = isOneOf("it|this|that|these|those|both|some|all", before);
  if ((isIn("determiner", before) && !isPronoun) || isIn("preposition", before) || isGlue(word)) return false;
  if (isAdverb(word)) return false;
  const afterAdverb = isAdverb(before) || before === "longer";
  if (afterAdverb && at > 1 && !mayBeObject && (isAnyVerb(word) || word.endsWith("ed") || word.endsWith("s")))
    return true;
  const takesObject = takesObjectAt(words, at);
  const goesOn = next !== undefined && !isOneOf("and|or|of|&", next);
  const isFault =
    verbForm(word, "fault") !== undefined || (next === "out" && isOneOf("time|times|timed", word));
  if (isIn("past", word))
    return mayBeObject ? takesObject || word === "broke" || word === "took" : goesOn || word === "broke";
  if (word.endsWith("ed")) {
    if (mayBeObject) return takesObject || (isFault && (!next || isGlue(next)));
    if (
      guesses &&
      isGlue(next) &&
      !isOneOf("by|to|and|or", next) &&
      !verbForm(word, "edit", "act", "describes") &&
      word !== "based"
    )
      return true;
    // "Orders sorted by date" has no verb of its own.
    if (!goesOn || isGlue(next))
      return (
        isFault ||
        (isOneOf("asked|complained|wanted|stopped|started|used|changed|insisted", word) &&
          (word !== "used" || next === "to"))
      );
    return guesses || isAnyVerb(word) !== undefined;
  }
  const form = isAnyVerb(word);
  if (endsInS(word, "s|u|'") || form === "s") {
    if (takesObject && !isIn("plural", word)) return true;
    if (isFault) return mayBeObject ? goesOn && at > 0 && !isOneOf("for|in|from", next) : next !== "and";
    if (mayBeObject) return goesOn && verbForm(word, "state") === "s" && !isIn("plural", word);
    if (isIn("plural", word) && !(form && goesOn && !isGlue(next) && words.length > 3)) return false;
    if (form)
      return (
        verbForm(word, "state") === "s" ||
        (goesOn && (!isGlue(next) || (next !== "for" && words.length > 4) || words[0] === "the"))
      );
    return guesses && goesOn && (!isGlue(next) || words.length > 4);
  }
  if (mayBeObject) return false;
  // In "batches of 4 wreck the stats", the verb is further from its subject.
  if (!isPlural(before))
    return (
      takesObject &&
      (isFault || (guesses && isOneOf("the|our", next) && isPlural(words[0] ?? "") && !word.endsWith("ing")))
    );
  if (form === "base") return isFault || (goesOn && (!isGlue(next) || words.length > 3));
  return guesses && takesObject && !word.endsWith("ing");
}

/** A clause with a subject and a verb may still only tell the change: "this adds tabs", "the page now has tabs". */
function statementKind(words: string[], verbAt: number, startsWithNow: boolean): ClauseKind {
  const text = words.join(" ");
  const subject = words
    .slice(0, verbAt)
    .filter((word) => !isIn("filler", word))
    .join(" ");
  const predicate = words.slice(verbAt);
  const [verb = ""] = predicate;
  const main = predicate.find((word) => !isAuxiliary(word) && !isOneOf("been|be|also|now|all", word));
  const isJudged = isVerdict(words);
  const isOpinion = isJudged || hasOpinion(text) || hasFault(words);
  if (isOneOf("i|we|i've|we've|this", subject || verb)) {
    if (subject === "this" && predicateKind(predicate) === "purpose") return "purpose";
    const isDone = subject === "we" ? verbForm(main, "edit") === "ed" && !isOpinion : verbForm(main, "edit");
    if (isDone && !/^(?:use|go|stay)/.test(main ?? "")) return "change";
  }
  if (startsWithNow || NOW.test(text)) {
    const isForced =
      /\b(?:requires?|needs?|ships?|bundles?|enforces?|charges?|upstream|built.?in|native\w*)\b/.test(text);
    return isForced || isJudged ? "statement" : "change";
  }
  const isPassive =
    isAuxiliary(verb) && (main?.endsWith("ed") || isOneOf("split|set|shown|kept|rewritten|built|sent", main));
  if (
    isPassive &&
    verbForm(main, "edit") &&
    !isJudged &&
    !/n't|\b(?:not|never|in v?\d|upstream|ago|last)\b/.test(text)
  )
    return isOneOf("it|they", subject) && /^w/.test(verb) ? "statement" : "change";
  if (isOpinion) return "statement";
  // "Callers updated accordingly" is one more change, and "the notes are in the wiki" a place.
  const [, after = ""] = predicate;
  if (verbForm(verb, "edit") === "ed" && isOneOf("accordingly|everywhere|too|throughout", after))
    return "change";
  if (isOneOf("is|are", verb) && isOneOf("in|under", after) && !isOneOf("it|they", subject)) return "phrase";
  const describes = isPassive || isOneOf("base|s", verbForm(main, "describes") ?? "");
  if (!describes)
    return (isOneOf("is|are|has|have|can", verb) || verb.endsWith("'s")) && !verbForm(main, "state")
      ? "description"
      : "statement";
  return subject === "it" || subject === "this" ? "change" : "description";
}

/** A phrase with no verb that names something bad: "OOM on small runners", "stale prices". */
export function namesTrouble(phrase: string): boolean {
  return /^(?:\S+ ){0,1}(?:ooms?|crash(?:es)?|segfaults?|deadlocks?|leaks?|regressions?|race conditions?|false positives|vulnerabilit\w+|xss|catastrophic|flak\w+|stale|(?:rate.limit|perf\w*|memory|licens\w+) (?:issues?|problems?))\b/i.test(
    phrase.trim(),
  );
}

function hasFault(words: string[]): boolean {
  return words.some(
    (word) =>
      verbForm(word, "fault") || isIn("quality", word) || isOneOf("bug|bugs|cve|error|errors|oom", word),
  );
}

function isVerdict(words: string[]): boolean {
  if (words.some((_, at) => isVerdictAt(words, at))) return true;
  // "Unused imports" is a thing, and "unused since v2" a verdict on one.
  return words.some((word, at) => {
    const next = words[at + 1];
    const standsAlone = next === undefined || isGlue(next) || isOneOf("now|anyway|upstream|here|too", next);
    if (isIn("verdict", word)) return standsAlone || word.endsWith("er");
    return isIn("quality", word) && standsAlone && (at > 0 || next !== undefined);
  });
}
