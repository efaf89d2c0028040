import { clauseKind } from "../../message/clauses/classify.ts";
import { splitClauses } from "../../message/clauses/split.ts";
import { maskQuotes } from "../../message/text.ts";
import { cued, hasWord, isOneOf } from "../../quick-match.ts";

/** These make a statement a limit on the code, and more than a retelling of it. */
const LIMITS =
  "but|cannot|can't|must|never|only|not|doesn't|don't|isn't|aren't|won't|already|always|need|needs|requires|implies|" +
  "treats|assumes|expects|unlike|contrary|guaranteed|special|lacks|may|might";
const RETELLS = "if|when|we|check|todo|todo:|fixme|fixme:|this|it|should";
/** These look back, or name a limit. Without one, a changelog's sentence most often tells more of the change. */
const GROUNDS = "was|were|had|already|broke|never|cannot|can't|but|special|reserved|lacks";
const ANNOUNCES = "now|will|should|you|your|always|still|deprecated|removed|added|renamed|changed|updated";
const MIN_WORDS = 6;
const MAX_CHARS = 400;

function isStatement(clause: string): boolean {
  if (clause.trim().split(" ").length < 3) return false;
  const kind = clauseKind(clause, true);
  return kind === "statement" || kind === "description";
}

/**
 * Whether a sentence with no cue word states a fact that the code must live with: "The parser never frees its buffer",
 * or "Copy it first; the parser reuses its buffer". What "we" do, or what happens "if", only retells the code.
 */
export function statesConstraint(sentence: string): boolean {
  const words = sentence.toLowerCase().split(" ");
  if (words.length < MIN_WORDS || sentence.length > MAX_CHARS) return false;
  // "Keys must be strings" only retells a check.
  const hasLimit = words.some(
    (word, at) => isOneOf(LIMITS, word) && (word !== "must" || words[at + 1] !== "be"),
  );
  if (!hasLimit && !sentence.includes("; ")) return false;
  if (isOneOf(RETELLS, words[0])) return false;
  const clauses = splitClauses(maskQuotes(sentence));
  const [first, ...rest] = clauses;
  if (!first) return false;
  if (clauseKind(first.text) === "change")
    return rest.some(({ text, joiner }) => joiner !== "," && isStatement(text));
  return hasLimit && clauses.some(({ text }) => isStatement(text));
}

const HOUSEKEEPING = cued(
  "^safe|^ok|^todo|^fixme|^xxx|^needswork|^once |unwrap|ignore|lint|clippy|mypy|pyright|noqa|checker",
  /^(?:safety:|(?:ok|okay|safe)(?: here)?,? (?:because|since|as)\b|todo\b|fixme\b|xxx\b|needswork\b|once we drop\b)|\bunwrap\S* (?:here )?(?:is (?:ok|safe|fine)|cannot|can't)|\btype:? ignore|\b(?:lint(?:er)?|clippy|mypy|pyright|noqa|(?:borrow|type)[- ]checker)\b/i,
);

/** Whether a comment is a to-do, quiets a checker, or argues that a line cannot fail. */
export const isHousekeeping = (text: string): boolean => HOUSEKEEPING.test(text);

/** Whether a changelog item's later sentence tells how things are, as the ground for the change that it opens with. */
export function statesGround(sentence: string): boolean {
  const lower = sentence.toLowerCase();
  if (!hasWord(GROUNDS, lower) || hasWord(ANNOUNCES, lower)) return false;
  return isStatement(splitClauses(maskQuotes(sentence))[0]?.text ?? "");
}
