import { type Option, withoutLabel } from "./options.ts";

const CHOSEN_OPTION =
  /^[\s*>-]{0,8}(?:(?:chosen|selected) (?:options?|alternative)|(?:选定|选择|所选|选中|采用)的?(?:方案|选项))\s*[:：]\s*/im;
const QUOTED =
  /^(?:["“「](.+?)["”」]|'(.+?)')(?=,? because\b|[,，] ?因为|因为|, (?!["“])|\.\s|[。\n]|[.,]?\s*$| (?:as|since|with|for) )/is;
const BY_LABEL =
  /(?:\b(?:cho(?:o)?se|chosen|selected|adopt(?:ed)?|use|(?:go|went|going) with):? (?:option|alternative)\s+|(?:采用|选择|采纳|选定|选用)了?\s*(?:方案|选项)\s*)((?:[a-z]|\d{1,2}|[一二三四五六七八九])(?![a-z\d])(?:\s*(?:\+|and|和|与|、)\s*(?:option |方案\s*)?(?:[a-z]|\d{1,2})(?![a-z\d]))*)/gi;
/** Earlier in its clause, these make "use option A" something other than the choice. */
const NOT_CHOOSING =
  /\b(?:not|never|cannot|if|unless|whether|could|might|may|than|instead of|against)\b|n['’]t\b|[不未没若]|如果|无法|放弃/i;
const AGAINST =
  /\b(?:not?|never|stop|drop|remove|replace|deprecate|retire|reject|from|avoid|away|instead|rather|over|without)\b|n['’]t\b|[不弃]|移除|替[换代]|取代|代替|而非|从/i;

export interface AdrOutcome {
  /** What "Chosen option:" names. */
  names: string[];
  /** The rest of the text. */
  reason: string;
}

export function readOutcome(text: string): AdrOutcome {
  const cue = CHOSEN_OPTION.exec(text);
  if (!cue) return { names: [], reason: text };
  const rest = text.slice(cue.index + cue[0].length);
  const paragraph = rest.slice(0, 1000).split(/\n\n|\n(?=\s*[-*] )/, 1)[0] ?? "";
  // A quoted name may itself hold quotes, or the word "because".
  const quoted = QUOTED.exec(paragraph);
  const end = quoted?.[0].length ?? paragraph.search(/[,，]?\s?(?:\bbecause\b|因为|原因是)|\.\s|。|\.?\s*$/i);
  const named = (quoted?.slice(1).find(Boolean) ?? paragraph.slice(0, end)).replaceAll("\n", " ").trim();
  const names = quoted?.[1] ? named.split(/["”」](?:,? and |, |[、和与])["“「]/) : [named];
  const reason = rest
    .slice(end)
    .replace(/^[.,，。\s]{0,8}(?:(?:because\b(?! of)|因为|原因是)[:：]?)?/i, "")
    .trim();
  return { names: names.filter(Boolean), reason: `${text.slice(0, cue.index)}${reason}`.trim() };
}

export const distinctWords = (text: string): Set<string> =>
  new Set(text.toLowerCase().match(/\p{Script=Han}|[^\s\p{P}\p{Script=Han}`]+/gu));

/** The option that a name means: the one that shares clearly the most words with it. */
export function findOption(options: readonly Option[], name: string): Option | undefined {
  const label = /^(?:option|方案|选项)\s*(\w{1,2}|[一二三四五六七八九])(?!\w)/i
    .exec(name)?.[1]
    ?.toLowerCase();
  const labelled = options.find((option) => option.label === label);
  if (labelled) return labelled;
  const wanted = distinctWords(withoutLabel(name));
  const scored = options.map((option) => {
    const words = distinctWords(option.name);
    const shared = [...words].filter((word) => wanted.has(word)).length;
    const covered = shared / Math.max(Math.min(words.size, wanted.size), 1);
    return { option, score: covered < 0.75 ? 0 : covered + shared / (words.size + wanted.size - shared) };
  });
  const [best, next] = scored.sort((a, b) => b.score - a.score);
  return best && best.score > (next?.score ?? 0) ? best.option : undefined;
}

/** The "B" of "we did not choose option A; we chose option B". */
function chosenLabels(text: string): string | undefined {
  for (const { index, 1: labels } of text.matchAll(BY_LABEL)) {
    const clauses = text.slice(Math.max(index - 80, 0), index).split(/[.,;:。，；：]|\n\n|\b(?:but|so)\b/);
    if (!NOT_CHOOSING.test(clauses.at(-1) ?? "")) return labels;
  }
  return undefined;
}

/** Empty when the record does not make it plain. */
export function chosenOptions(
  options: readonly Option[],
  { names, reason }: AdrOutcome,
  title: string,
): Option[] {
  const named = names.flatMap((name) => findOption(options, name) ?? []);
  const labels = chosenLabels(reason)
    ?.toLowerCase()
    .match(/(?<![a-z])[a-z](?![a-z])|\d+|[一二三四五六七八九]/g);
  const isLabelled = (option: Option): boolean => names.length === 0 && !!labels?.includes(option.label);
  const chosen = options.filter(
    (option) => option.isMarkedChosen || named.includes(option) || isLabelled(option),
  );
  if (chosen.length > 0 || names.length > 0) return chosen;
  // "Use Postgres" over a list with Postgres in it, and no other option beside it.
  const words = distinctWords(title);
  const inTitle = options.filter(({ name }) => [...distinctWords(name)].every((word) => words.has(word)));
  return inTitle.length === 1 && !AGAINST.test(title) ? inTitle : [];
}
