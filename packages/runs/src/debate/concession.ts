import type { RoundSummary } from "./round.ts";

const whole = (...forms: string[]): RegExp => new RegExp(`^(?:${forms.join("|")})$`);

const THE_PLAN = "(?:the|this) (?:revised |updated )?(?:plan|proposal|design|approach)";
const PROBLEMS = "(?:问题|問題|风险|風險|缺陷)";

/** A clause that concedes and says nothing else, so that no negation, condition or subject can hide in it. */
const CONCESSION = whole(
  "(?:overall |this |it )?lgtm(?: now| overall)?",
  "(?:(?:i|we) (?:have )?(?:see|find|found|have) |there (?:is|are) |found )?no (?:further |more |remaining |new )?critical" +
    "(?: (?:issue|risk|problem|concern|flaw)s?(?:\\(s\\))?)?(?: (?:was |were )?(?:found|identified)| remains?| remaining| left)?" +
    `(?: here| now| (?:in|with) ${THE_PLAN})?`,
  "(?:agreement|consensus) (?:is |was |has been )?reached",
  "(?:we (?:have )?)?reached (?:an )?(?:agreement|consensus)",
  `(?:我|该?方案)?(?:已|均)?(?:无|無|没有|沒有|未发现|未發現|没有发现) ?(?:critical|严重|嚴重|致命) ?${PROBLEMS}?了?`,
  "(?:双方|雙方|我们|我們)?(?:已经?|已經)?(?:达成|達成)了?(?:共识|共識|一致)了?",
);

/** All that may come before a concession. Anything else could be the objection itself. */
const PREAMBLE = whole(
  "no (?:further |other )?(?:issues|comments|concerns|objections|notes)",
  "no (?:further )?changes (?:are )?(?:needed|required)",
  `${THE_PLAN} can be built as it stands`,
  "none|nothing|n/a|ok|okay|yes|agreed|i agree|overall|approved|reviewed|looks (?:good|fine|solid)(?: to me)?",
  `(?:after|on|upon|having|i have|i) (?:careful |a second )?review(?:ed|ing)?(?: ${THE_PLAN})?`,
  `${THE_PLAN} (?:is|looks) (?:good|fine|sound|solid)`,
  "无|無|没有|沒有|好的?|同意|经过?(?:审查|评审|讨论)|(?:该|此)?方案(?:可行|合理)",
);

/** All that may come after it, since no list of hedges is complete. */
const APPROVAL =
  /^(?:minor|nits?)\b|\b(?:(?<!as )well|correctly|good|fine|solid|sound|reasonable|ship it|go ahead|proceed|ready|addressed|resolved|covered|approved?|thanks)$|(?:可行|合理|完善|通过|可以(?:实施|上线|合并)|已解决)$/;

/** What a model says on leaving, which is about the chat and not the plan. */
const SIGN_OFF =
  /^(?:(?:please )?let me know if|would you like|do you want me|feel free|(?:i )?hope (?:this|that|it) helps|happy to (?:help|elaborate)|如有(?:其他)?(?:问题|疑问|需要)|如需|希望(?:这些?|以上)?对)/i;

/** How the assumptions and minor points begin that NOTES is asked to hold. */
const ASIDE = /^(?:consider|optional(?:ly)?|minor|nits?|assumes|no (?:relevant )?past (?:entr|decision))/;

const GRAVE = [
  /\b(?:but|however|if not|unless|until|provided|must|required?|otherwise)\b|但|否则|必须/,
  /\b(?:critical|severe|serious|major|fatal|unsafe|block(?:s|ed|er|ers|ing)?|risks?|bugs?|flaws?|race|deadlocks?|leaks?|los[est]s?|corrupts?|injection)\b/,
  /\b(?:fail|break|broke|crash|disagree|reject|object|unresolved|vulnerab)/,
  /严重|嚴重|风险|風險|漏洞|丢失|失败|崩溃|分歧|反对/,
];

const RESERVATIONS = [
  ...GRAVE,
  /[?？❌👎]/u,
  /\b(?:not|no|nope|never|cannot|\w{2,6}n['’]t|but|however|though|although|yet|still|except|apart|aside|besides|otherwise|other than)\b/,
  /\b(?:if|unless|until|once|when|after|before|first|provided|providing|assuming|pending|subject to|as long as|only|modulo|mostly|partly|maybe|perhaps|probably|so far)\b/,
  /\b(?:must|should|needs?|requires?|required|fix|wait|actually|kidding|says?|said|claims?|would|wrong|false|premature|untested|missing)\b/,
  /[不未没沒无無非否但吗嗎呢若需须須]|如果|假如|只要|只有|前提|除了|然而|可是|仍|尚|有待|之[前后後]|才能|可能|也许|或许|声称/,
];

/** Whether a challenger's reply gives in. In doubt it does not: that costs a round, and the opposite a false consensus. */
export function concedes({
  parsed,
  verdict,
  status = "",
  challenge = "",
  notes = "",
}: RoundSummary): boolean {
  if (!parsed) return false;
  if (verdict) return verdict === "none";
  const beyondPreamble = (text: string): string[] =>
    clausesOf(text).filter((clause) => !PREAMBLE.test(clause));
  const challenged = beyondPreamble(challenge);
  const remarks = beyondPreamble(withoutSignOff(notes)).filter(
    (clause) => !ASIDE.test(clause) || isGrave(clause),
  );
  const stated = clausesOf(status).filter((clause) => CONCESSION.test(clause));
  const [first = "", ...rest] = challenged.length > 0 ? challenged : [...stated, ...remarks];
  return (
    CONCESSION.test(first) &&
    rest.every(approves) &&
    !hasReservation([status, challenge, ...remarks].join("\n"))
  );
}

export const isGrave = (text: string): boolean => GRAVE.some((sign) => sign.test(text.toLowerCase()));

const approves = (clause: string): boolean =>
  CONCESSION.test(clause) || PREAMBLE.test(clause) || APPROVAL.test(clause);

/** Whether a text, such as the gloss on a verdict, does nothing but approve. */
export function onlyApproves(text: string): boolean {
  return clausesOf(text).every(approves) && !hasReservation(text);
}

export function withoutSignOff(text: string): string {
  const lines = text.trimEnd().split("\n");
  const last = lines.at(-1)?.trim() ?? "";
  const isSignOff = SIGN_OFF.test(last) && !/[.!?。！？]\s*\p{L}/u.test(last) && !isGrave(last);
  return isSignOff ? lines.slice(0, -1).join("\n") : text;
}

/** Whether a text holds a negation, a condition, a question or an objection, beside any plain concession. */
export function hasReservation(text: string): boolean {
  return clausesOf(text).some(
    (clause) =>
      !CONCESSION.test(clause) && !PREAMBLE.test(clause) && RESERVATIONS.some((sign) => sign.test(clause)),
  );
}

export const isConcession = (clause: string): boolean => CONCESSION.test(clause);

/** Whether a text says only that there is nothing to say. */
export function isPlainConcession(text: string): boolean {
  return clausesOf(text).every((clause) => CONCESSION.test(clause) || PREAMBLE.test(clause));
}

/** Quotation marks, question marks and strike-through stay in, and so keep a clause from matching whole. */
export function clausesOf(text: string): string[] {
  return text
    .toLowerCase()
    .replace(/[*_✅👍]/gu, "")
    .replace(/[^\S\n]+/g, " ")
    .split(/[\n.,;!。，；！—–]| - /)
    .map((clause) => clause.trim().replace(/^[-+•] |^-+$/, ""))
    .filter(Boolean);
}
