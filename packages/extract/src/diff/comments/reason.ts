import { rejectedInProse } from "../../message/alternatives.ts";

/**
 * Words that may bring a reason, and the lower-case phrase in which they do (any, if there is none). One
 * pattern for all would take milliseconds to compile; this way a commit pays only for the words it has.
 */
type Cues = readonly (readonly [words: string, phrase?: RegExp])[];

/** These all but always bring a reason. They alone count in API documentation. */
const STATED: Cues = [
  ["because workaround workarounds intentional intentionally deliberate deliberately rationale tradeoff"],
  ["around", /\bworks?[- ]around/],
  ["purpose", /\bon purpose/],
  ["why", /(?:that's|that is|this is|which is) why|\bwhy:/],
  ["reason", /\bthe reason (?:is|for|we|why)\b|^reason:/],
  ["reasons", /\bfor (?:\w+ ){1,2}reasons/],
];

/** These bring a reason in a comment on the code. */
const IMPLIED: Cues = [
  ["therefore hence thus lest"],
  ["since", /\bsince (?!v?\d|(?:the )?(?:last|start|beginning|epoch)\b|then\b|version\b)/],
  [
    "so",
    /(?:[,;—–-] so |\bso (?:that|we|it|they|the|this|there|you|an?|no|as|do|let)\b)(?<!(?:if|do|and) so \w{0,5})(?!far|on\b)/,
  ],
  [
    "so",
    /\bso (?!far|on\b|many|much)(?:\S+ ){0,4}(?:can(?:not|'t)?|is|are|do(?:es)?(?:n't)?|won't|will|stays?|never)\b/,
  ],
  [
    "as",
    /(?<!such|same|long|soon|well|far) as (?:it|they|we|this|there|that|the \w+)(?:'\w+| (?:is|are|was|ha[sv]|can|may|might|w[io]|could|do|only|need|requir|caus|break))/,
  ],
  ["order", /\bin order (?:to|for|not)\b/],
  ["due", /\bdue to\b/],
  ["rather", /\brather than\b/],
  // Not "true if …, otherwise false", nor the "Otherwise" that opens an else branch.
  [
    "otherwise",
    /\b(?:would|could|might|will) otherwise|otherwise,? (?:\S+ ){0,8}(?:would|will|could|might|may|can|won't)\b|^(?!if |when ).{8,}[,;(—-] ?otherwise,? (?:it|the|we|they|\w+s)\b/,
  ],
  ["else", /\bor else\b/],
  [
    "avoid avoids avoiding prevent prevents preventing",
    /(?:^|\b(?:to|this|which|that|and) |[,:] )(?:avoid|prevent)/,
  ],
  [
    "ensure guarantee preserve reduce keep make allow support save speed protect guard stay maintain improve be",
    /(?<!\b(?:needs?|ha(?:ve|s)|wants?|how|whether|what|way|ways|unable|able|fail(?:s|ed)?|\w+s(?= to keep))) to (?:ensure|guarantee|preserve|reduce|keep|make (?:sure|it)|allow|support|save|speed up|protect|guard|stay|maintain|improve|be safe)\b/,
  ],
  ["ensures guarantees keeps lets allows", /\b(?:this|which|that) (?:ensures|guarantees|keeps|lets|allows)/],
  ["needed necessary required", /(?:needed|necessary|required) (?:for|by|to)\b/],
  [
    "compat compatibility performance speed safety security consistency",
    /\bfor (?:backwards?[- ])?(?:compat|performance|speed|safety|security|consistency)/,
  ],
  [
    "would could may might can will",
    /\b(?:would|could|may|might|can|will) (?:\w+ )?(?:break|cause|fail|crash|leak|hang|deadlock|overflow|race|corrupt|lose|lead to)\b/,
  ],
  ["support", /(?:n't|not) (?:yet )?support\b/],
];

const STATED_IN_CHINESE = "因为 因為 由于 由於 原因是 故意 之所以";
const IMPLIED_IN_CHINESE =
  "为了 為了 避免 防止 以免 以防 以便 不然 所以 因此 导致 導致 否则会 否則會 否则可能 否则无法 否则就 以确保 以保证 以兼容 不支持";

/** What a function returns is no reason, whatever words tell it. */
const DESCRIBES = /^(?:returns?|whether|true|false|checks? (?:if|whether))\b|^返回/;

const PROSE = /[a-z,] [a-z]+ [a-z]+[ ,.]|\/[/*]|[#*;%]\s|--|[\u4e00-\u9fff]/;

function hasCue(lower: string, cues: Cues, chinese: string): boolean {
  const present = new Set(lower.match(/[a-z]{2,}/g));
  return (
    cues.some(
      ([words, phrase]) =>
        words.split(" ").some((word) => present.has(word)) && (phrase?.test(lower) ?? true),
    ) || chinese.split(" ").some((word) => lower.includes(word))
  );
}

/**
 * Goes by cue words alone, in English and Chinese. A reason without one is missed, and now and then a description with
 * one is kept.
 */
export function commentGivesReason(sentence: string, isDoc: boolean): boolean {
  // A cue inside quotes is being talked about, not used.
  const lower = sentence.toLowerCase().replace(/"[^"]*"|`[^`]*`|“[^“”]*”/g, "quoted");
  if (hasCue(lower, STATED, STATED_IN_CHINESE)) return true;
  if (isDoc || DESCRIBES.test(lower)) return false;
  // 不支持的 names a kind of thing, and a to-do that something is not supported explains nothing.
  const text = lower.replace(/^(?:todo|fixme)\b/.test(lower) ? /support|不支持/g : /不支持的/g, "");
  return hasCue(text, IMPLIED, IMPLIED_IN_CHINESE) || rejectedInProse(sentence).length > 0;
}

/** A quick test that compiles no phrase, and so may say yes wrongly. */
export function hasCueWord(text: string): boolean {
  const words = [...STATED, ...IMPLIED].map(([some]) => some).join(" ");
  const chinese = `${STATED_IN_CHINESE} ${IMPLIED_IN_CHINESE} 而不是 而非`;
  return hasCue(text.toLowerCase(), [[`${words} instead`]], chinese);
}

/** `hasCueWord` for lines of source, on those that look like prose: code has "as" and "else" too. */
export function mayGiveReason(lines: string): boolean {
  const prose = lines.split("\n").filter((line) => PROSE.test(line));
  return prose.length > 0 && hasCueWord(prose.join(" "));
}
