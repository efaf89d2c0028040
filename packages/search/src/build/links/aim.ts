import { type Decision, isStated } from "@whytrail/history";
import { parseQuery } from "../../text/parse-query.ts";

const MAX_CHARACTERS = 600;
/** Any decision may start with one of these, so sharing it says nothing. */
const PLAIN_VERBS =
  "use keep add move switch make set store drop remove replace adopt change now instead all one";

function wordsOf(text: string): Set<string> {
  const { units } = parseQuery(text.slice(0, MAX_CHARACTERS).replace(/[^\p{L}\p{N}]+/gu, " "));
  return new Set(units.flatMap(({ kind, key }) => (kind !== "stop" && key ? key : [])));
}

const optionsOf = ({ rejected_alternatives }: Decision): string =>
  rejected_alternatives.map(({ option }) => option).join(" ");

/**
 * The decisions of an entry that `successors` replace, when only the entry was named: the only one, or the one whose
 * title or rejected option they clearly name, or else all.
 */
export function aimAt<T extends Decision>(decisions: readonly T[], successors: readonly Decision[]): T[] {
  const stated = decisions.filter(isStated);
  if (stated.length < 2) return stated;
  const plain = wordsOf(PLAIN_VERBS);
  const chosen = wordsOf(successors.map((one) => `${one.title} ${optionsOf(one)}`).join(" "));
  const argued = wordsOf(successors.map(({ rationale }) => rationale).join(" "));
  const named = stated.map((decision) => wordsOf(`${decision.title} ${optionsOf(decision)}`));
  const worth = (word: string): number => {
    if (plain.has(word) || named.every((words) => words.has(word))) return 0;
    return chosen.has(word) ? 3 : Number(argued.has(word));
  };
  const scores = named.map((words) => [...words].reduce((sum, word) => sum + worth(word), 0));
  const [best = 0, second = 0] = scores.toSorted((a, b) => b - a);
  return best > 0 && best >= 2 * second ? stated.filter((_, at) => scores[at] === best) : stated;
}
