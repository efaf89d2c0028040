import { isOneOf } from "../../quick-match.ts";

// Plain text, since patterns for these would cost every commit more to compile than the rest of its message to read.
const REMARK_OPENINGS =
  "see|cc|thank|thanks|thx|wip|todo|tbd|tested|verified|sorry|oops|e.g|i.e|follow up|follow-up|followup|will|i'll|" +
  "more to|here's|here is|let me|hope|maybe|not yet|not done|not finished|not tested|not ready|not sure|" +
  "nothing else|nothing special|nothing to see|nothing major|nothing big|default is|defaults are|defaults to|" +
  "the default is|default stays|needs review|needs test|needs tests|needs testing|needs cleanup|needs docs|needs work|needs more";
const REMARKS =
  "unchanged|untouched|unaffected|stays the same|stay the same|remains the same|is the same|are the same|" +
  "is identical|to follow|to come|comes later|come later|comes next|coming|will follow|next pr|next commit|" +
  "separate pr|separate commit|follow-up pr|later pr|later commit|in progress|is next|are next|works fine|" +
  "works great|works well|works now|still needs|still need|still to do|still todo|still wip|" +
  "work yet|works yet|done yet|used yet|wired yet|wired up yet|implemented yet|tested yet|finished yet";
const VERDICT_OPENINGS =
  "less|fewer|no more|nothing to|useful for|one less|one fewer|already|only one|only used|only needed|" +
  "workaround for|work around|works around|good enough|not enough|better for|better than|better to|hard to|harder to";
const VERDICTS =
  "never used|never called|never read|never worked|end of life|end-of-life|memory leak|connection leak|dead code|" +
  "more secure|more robust|not in use|not a good|not a great";
/** A verdict in two words: any of the first, then any of the second. */
const VERDICT_PAIRS = [
  ["no", "longer|need|point|reason|use|one|way|support|caller|callers|users|maintainer|benefit"],
  [
    "not",
    "needed|used|necessary|required|supported|worth|safe|thread|thread-safe|maintained|compatible|allowed|" +
      "available|reliable|portable|ready|good|great|ideal|useful|helpful",
  ],
  ["much|way|far", "more|less|better|fewer"],
  [
    "security|legal|compliance|gdpr|license|licence|perf|performance",
    "risk|hole|reason|reasons|requirement|issue|concern",
  ],
  ["perf|performance", "boost|improvement|win|gain"],
] as const;

const phraseLists = new Map<string, Map<string, string[][]>>();

function byFirstWord(list: string): Map<string, string[][]> {
  let phrases = phraseLists.get(list);
  if (phrases) return phrases;
  phrases = new Map();
  for (const phrase of list.split("|")) {
    const words = phrase.split(" ");
    const first = words[0] ?? "";
    phrases.set(first, (phrases.get(first) ?? []).concat([words]));
  }
  phraseLists.set(list, phrases);
  return phrases;
}

/** Whether a phrase of the list starts at this word. */
function startsAt(list: string, words: readonly string[], at: number): boolean {
  const phrases = byFirstWord(list).get(words[at] ?? "");
  return phrases?.some((phrase) => phrase.every((word, offset) => word === words[at + offset])) ?? false;
}

/** Whether lower-case words speak of the commit itself: its state, its tests, its ticket. */
export function isRemark(words: readonly string[]): boolean {
  const [first = "", second = ""] = words;
  if (startsAt(REMARK_OPENINGS, words, 0) || first.startsWith("s/")) return true;
  if (words.some((_, at) => startsAt(REMARKS, words, at)) || words.slice(-2).join(" ") === "by default")
    return true;
  if (first === "no") return words.slice(1, 4).some((word) => isOneOf("change|changes", word));
  if (isOneOf("was|part", first) && words.length <= 3) return /^v?[\d_]/.test(second);
  const closes = words
    .slice(0, 3)
    .findIndex((word) => isOneOf("fix|fixes|fixed|close|closes|resolves|ref|refs|addresses", word));
  if (closes === 0 || (closes > 0 && isOneOf("this|it", first)))
    return /^(?:issue |bug )?\S*[#\d]/.test(words.slice(closes + 1, closes + 3).join(" "));
  const passes = words.findIndex((word) => isOneOf("pass|passes|passing|passed|green", word));
  const subject = words.slice(0, Math.max(passes, 0)).findLast((word) => !isOneOf("all|still|is|are", word));
  return isOneOf("test|tests|ci|checks|specs|everything", subject);
}

/** Whether a set phrase that passes a verdict starts at this word: "too slow", "no longer", "needed for". */
export function isVerdictAt(words: readonly string[], at: number): boolean {
  const word = words[at] ?? "";
  const after = words[at + 1];
  const next = after?.endsWith("ly") || isOneOf("even|very", after) ? words[at + 2] : after;
  if (word.startsWith("cve-") || (word === "too" && after) || startsAt(VERDICTS, words, at)) return true;
  if (VERDICT_PAIRS.some((pair) => isOneOf(pair[0], word) && isOneOf(pair[1], next))) return true;
  if (word === "more" || (word === "not" && at === 0)) return /(?:ble|ent|ate|ant|ic)$/.test(next ?? "");
  if (isOneOf("much|way|far", word) || word.endsWith("%"))
    return Boolean(after?.endsWith("er")) || after === "less";
  if (at > 0) return false;
  if (!after) return isOneOf("pii|gdpr|perf|performance|security|compliance|slow|broken|dead", word);
  const isDemanded = isOneOf("needed|required|necessary|requested|mandated|blocked|banned", word);
  return (
    (isDemanded && isOneOf("for|by|to|on|in|since|because", after)) || startsAt(VERDICT_OPENINGS, words, 0)
  );
}
