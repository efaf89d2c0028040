import type { Decision } from "@whytrail/history";
import { chosenPart } from "./chosen.ts";
import { optionTerms, type Term, WORD } from "./option-terms.ts";
import { packageNames } from "./package-names.ts";
import { isService, knownName, squash } from "./technologies.ts";
import { isAlsoWord, isEveryday } from "./words.ts";

/** Something that a decision turned down, and that a change could bring in. */
export interface Rejection extends Term {
  option: string;
  /** Somebody listed it as an option. Otherwise it was read out of a sentence, such as "use X instead of Y". */
  isListed: boolean;
  /** The squashed names of what was chosen. A package of such a name is never the rejected one. */
  chosen: Set<string>;
}

const PROSE_SOURCES = ["message", "comment", "pr", "conversation"];
const MAX_OPTIONS = 20;

/** Most options in prose are not things at all, such as "throwing an error". Only a lone name is trusted there. */
function isClearInProse({ certainty, form, names }: Term, option: string): boolean {
  const [name = ""] = names;
  if (/(?:error|exception|warning)$/.test(name)) return false;
  if (certainty === "known") return form !== "feature" || isService(name);
  if (isEveryday(name) || isAlsoWord(name)) return false;
  return form === "bare" || (form === "purpose" && certainty === "code" && option.split(" ").length <= 3);
}

export function readRejections(decision: Decision): Rejection[] {
  if (decision.rejected_alternatives.length === 0) return [];
  const words = chosenPart(decision.title).match(WORD) ?? [];
  const runs = words.flatMap((word, at) => [word, word + (words[at + 1] ?? "")]).map(squash);
  const chosen = new Set(
    runs
      .flatMap((run) => [run, run.replace(/js$/, ""), run.replace(/s$/, "")])
      .map((run) => knownName(run) ?? run),
  );
  // With "Use ioredis", "Redis Cluster" rejects the cluster and not Redis.
  const implied = new Set(words.flatMap((word) => packageNames(word.replaceAll("`", ""))));
  return decision.rejected_alternatives.slice(0, MAX_OPTIONS).flatMap(({ option, reason }) => {
    const isListed = reason !== "" || !PROSE_SOURCES.includes(decision.source ?? "");
    return optionTerms(option)
      .filter(
        ({ names, form }) =>
          !names.some((name) => chosen.has(name) || (form !== "bare" && implied.has(name))),
      )
      .filter((term) => isListed || isClearInProse(term, option))
      .map((term) => {
        const spellings = isListed || term.certainty !== "guess" ? term.spellings : [];
        return { ...term, spellings, option, isListed, chosen };
      });
  });
}

export const keysOfRejection = ({ names, spellings }: Term): string[] =>
  [...names, ...spellings.map(({ key }) => key)].filter(Boolean);
