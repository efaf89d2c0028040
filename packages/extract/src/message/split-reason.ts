import { cued, hasWord, isOneOf, mentions } from "../quick-match.ts";
import { bringsSomethingNew, clauseKind, hasChinese } from "./clauses/classify.ts";
import { type Connective, findLikelyConnective, findPlainConnective } from "./clauses/connectives.ts";
import { namesTrouble } from "./clauses/english.ts";
import { tellsWhy } from "./clauses/kind.ts";
import { type Clause, hasPunctuation, isBracketed, splitClauses } from "./clauses/split.ts";
import { statedGoal } from "./goal.ts";
import { maskQuotes, trimClause } from "./text.ts";
import { readTrial } from "./trial.ts";

/** What was chosen, and whatever was said of why. */
export interface Statement {
  title: string;
  reason: string;
}

const REASON_FIRST = cued(
  "^because|^given|^now that|^as |^since|^to |^in order|^due to|^因|^由于|^鉴于|^考虑到|^为",
  /^(?:(?:because(?! of)|given that|now that|as(?= (?:the|we|it) )|since(?! (?:v?\d|then\b|(?:the )?last\b|(?:version|release|commit) \S+,))) ([^,]{3,300}), |(?:因[为為]|由于|鉴于|考虑到)([^，,]{2,200})[，,] ?(?:所以|因此|故)?|((?:to (?:avoid|prevent)|in order to|due to|because of) [^,]{3,300}(?=, )|为(?:了|避免|防止)[^，,]{2,200}(?=[，,]))[，,]|因(?![为為此子素])(.{2,40}?)[，,]?(?=临时|暂时|暂停|改[为用成]|回[滚退]|关闭|移除|下线|禁用))/i,
);
const LEAD_IN = cued(
  "^in |^on |^at |^for |^with |^since |^after |^before |^when |^if |^although |^while |^added|^fix|" +
    "^changed|^removed|^oops|^ok|^yeah|^wip|^sorry|^my bad|^note|^also|^finally|^hm|^ugh|^当|^如果|时",
  /^(?:(?:in|on|at|for|with|since|after|before|when|if|although|while) |(?:added|fixed|changed|removed|oops|ok|okay|yeah|wip|sorry|my bad|note|also|finally|hm+|ugh)$|fix\w* (?:issue|bug|(?:issue |bug )?#?\d+)$|(?:当|如果).|.{2,}(?<![超延耗定计])时$)/i,
);
const THEREFORE = cued(
  " so | hence | therefore | thus |> |→|所以|因此|于是|故",
  /,? (?:so|hence|therefore|thus) (?!that\b)| [-=]> |→|[，, ]?(?:所以|因此|于是|故(?![障意事]))/,
);

/** Splits "X because Y" in one sentence, only at a word that always introduces a reason. */
export function splitAtConnective(sentence: string): Statement {
  return (
    reasonAfterConnective(sentence) ??
    cutAt(sentence, findPlainConnective(maskQuotes(sentence))) ??
    whole(sentence)
  );
}

/**
 * Splits a sentence into the change and its reason, however the two are joined: by a connective, or only by a comma, a
 * dash or brackets. The reason is empty when the sentence gives none.
 */
export function splitReason(sentence: string): Statement {
  const stated = mayHoldReason(sentence) ? splitStated(sentence) : whole(sentence);
  return stated.reason ? stated : { title: sentence, reason: statedGoal(sentence) };
}

function splitStated(sentence: string): Statement {
  const masked = maskQuotes(sentence);
  const clauses = splitClauses(masked);
  const led =
    reasonAfterConnective(sentence) ?? trial(sentence) ?? reasonBeforeChange(sentence, masked, clauses);
  if (led) return led;
  const plain = findPlainConnective(masked);
  const likely = findLikelyConnective(masked);
  const connective = likely && (!plain || likely.reasonStart < plain.start) ? likely : plain;
  const mayBeEarlier = !connective || (clauses[1]?.start ?? Infinity) < connective.start;
  const clause = mayBeEarlier ? findReasonClause(clauses) : undefined;
  // "X, which is slow because Y" has its whole reason after the comma.
  const isClauseFirst =
    clause &&
    (!connective ||
      (clause.start < connective.start && masked.slice(clause.start, connective.start).trim().includes(" ")));
  return (
    (isClauseFirst ? cutAtClause(sentence, masked, clause) : cutAt(sentence, connective)) ?? whole(sentence)
  );
}

/** Whether a plain connective follows a word. Then `splitReason` is sure to find a reason, wherever it cuts. */
export function hasPlainReason(sentence: string): boolean {
  const connective = !hasChinese(sentence) && findPlainConnective(maskQuotes(sentence));
  return Boolean(
    connective && /^\w/.test(sentence) && cutAt(sentence, connective) && mayHoldReason(sentence),
  );
}

// Every connective of English has one of these words.
const JOINING_WORDS =
  "because|becuase|becasue|cause|bc|bcs|bcoz|cuz|coz|cos|since|as|given|now|considering|so|hence|" +
  "therefore|thus|otherwise|or|lest|to|for|after|but|and";

/** Most subjects are one plain clause, and those are spared the cost of compiling any longer pattern. */
function mayHoldReason(sentence: string): boolean {
  const lower = sentence.toLowerCase();
  return (
    hasPunctuation(sentence) ||
    (hasWord(JOINING_WORDS, lower) && lower.split(" ").some((word) => isOneOf(JOINING_WORDS, word)))
  );
}

const whole = (title: string): Statement => ({ title, reason: "" });

function statementOf(title: string, reason: string): Statement | undefined {
  const trimmed = trimClause(title);
  const change = isOneOf(">|→|…", trimmed.at(-1)) ? trimmed.replace(/ [-=]>$|[→…]{1,2}$/, "") : trimmed;
  // 当…时 is a condition, and no title without what follows it.
  if (!change || (change.endsWith("时") && /(?<![超延耗定计])时$/.test(change)) || !trimClause(reason))
    return undefined;
  return { title: change, reason: reason.replace(/^[\s,:，：]+/, "") };
}

/** "Because Y, X". */
function reasonAfterConnective(sentence: string): Statement | undefined {
  const first = REASON_FIRST.exec(sentence);
  return first ? statementOf(sentence.slice(first[0].length), first.slice(1).find(Boolean) ?? "") : undefined;
}

/** "Tried X, too slow, back to Y" decides on Y. With no such ending, it is all the title. */
function trial(sentence: string): Statement | undefined {
  const tried = readTrial(sentence);
  if (!tried) return undefined;
  return tried.outcomeStart === undefined
    ? { title: sentence, reason: tried.reason }
    : statementOf(sentence.slice(tried.outcomeStart), trimClause(sentence.slice(0, tried.outcomeStart)));
}

/** "CI runs out of disk, so prune first", with or without the "so". */
function reasonBeforeChange(sentence: string, masked: string, clauses: Clause[]): Statement | undefined {
  const therefore = THEREFORE.exec(masked);
  if (!therefore && clauses.length < 2) return undefined;
  const opening = clauses[hasLeadIn(clauses) ? 1 : 0];
  if (!opening) return undefined;
  const later = clauses.filter((clause) => clause.start > opening.start && !isBracketed(clause));
  if (!therefore && later.length === 0) return undefined;
  const kind = clauseKind(
    masked.slice(opening.start, Math.min(opening.end, therefore?.index ?? opening.end)),
  );
  const isChinese = hasChinese(opening.text);
  if (therefore && therefore.index > opening.start) {
    const rest = therefore.index + therefore[0].length;
    const leadsToChange = clauseKind(masked.slice(rest)) === "change";
    const isReason = tellsWhy(kind) || kind === "description";
    if (
      isChinese && !/[>→]/.test(therefore[0])
        ? kind !== "change"
        : isReason &&
          (leadsToChange || (kind === "statement" && /^(?:we|i) |^\w+ing /i.test(masked.slice(rest))))
    )
      return statementOf(sentence.slice(rest), trimClause(sentence.slice(0, therefore.index)));
  }
  if (kind !== "statement" && !(kind === "judgement" && (isChinese || /\btoo /.test(opening.text))))
    return undefined;
  const change = later.find((clause) => clauseKind(clause.text) === "change");
  return change && statementOf(sentence.slice(change.start), trimClause(sentence.slice(0, change.start)));
}

/** "Auth: …", "Fixed; …" and "On Windows, …" only lead in, and what follows is the change. */
function hasLeadIn([first, second]: Clause[]): boolean {
  if (!first || !second || isBracketed(second)) return false;
  const text = first.text.trim();
  if (LEAD_IN.test(text)) return true;
  if (!isOneOf(":|：", second.joiner)) return false;
  return hasChinese(text)
    ? text.length <= 6 && !/[到成为用掉] ?\S/.test(text)
    : !text.includes(" ") || (text.split(" ").length <= 3 && clauseKind(text) === "phrase");
}

/** The first clause after the change that states, judges or aims at something. */
function findReasonClause(clauses: Clause[]): Clause | undefined {
  if (clauses.length < 2) return undefined;
  const changeAt = hasLeadIn(clauses) ? 1 : 0;
  const change = clauses[changeAt]?.text ?? "";
  let inList = false;
  for (const [at, clause] of clauses.entries()) {
    if (at <= changeAt) continue;
    const text = isBracketed(clause) ? (clause.text.split(/[)）]/, 1)[0] ?? "") : clause.text;
    const kind = clauseKind(text, true);
    // "It's -> its" is a replacement.
    if (
      kind === "remark" ||
      (!hasChinese(text) && kind !== "judgement" && !text.trim().includes(" ") && !/^\w+s$/.test(text))
    )
      continue;
    if (
      kind === "phrase" &&
      at === clauses.length - 1 &&
      !inList &&
      !bringsSomethingNew(change) &&
      !/^fix/i.test(change) &&
      namesTrouble(text)
    )
      return clause;
    // In "fix lint, broken links and slow tests", the later items are still what was fixed.
    const isItem: boolean =
      (text.includes("、") && kind !== "purpose" && /^[:：(（]$/.test(clause.joiner)) ||
      (inList && clause.joiner === "," && kind === "judgement");
    if (!isItem && (tellsWhy(kind) || (kind === "description" && !bringsSomethingNew(change)))) return clause;
    inList = kind === "phrase" && !/^(?:not|no) /.test(text) && !isBracketed(clause) && !/[)）]/.test(text);
  }
  return undefined;
}

function cutAt(sentence: string, connective: Connective | undefined): Statement | undefined {
  if (!connective) return undefined;
  const before = sentence.slice(0, connective.start);
  const reason = sentence.slice(connective.reasonStart);
  return statementOf(
    before,
    mentions("(|（", before) && /[(（] ?$/.test(before) ? reason.replace(/[)）]/, "") : reason,
  );
}

function cutAtClause(sentence: string, masked: string, clause: Clause): Statement | undefined {
  const before = sentence.slice(0, clause.start);
  const open = masked.slice(0, clause.start).search(/[(（][^()（）]*$/);
  if (open < 0) return statementOf(before, sentence.slice(clause.start));
  const close = closingBracket(masked, clause.start);
  // The change goes on after a reason in brackets.
  return statementOf(
    `${sentence.slice(0, open).trimEnd()}${sentence.slice(close + 1)}`,
    sentence.slice(open + 1, close),
  );
}

function closingBracket(text: string, from: number): number {
  let depth = 1;
  for (let at = from; at < text.length; at++) {
    if ("(（".includes(text.charAt(at))) depth++;
    else if (")）".includes(text.charAt(at)) && --depth === 0) return at;
  }
  return text.length;
}
