export const BULLET = /^\s{0,8}(?:[-*+•] +|\d{1,3}[.)] +|\d{1,3}、)/;
export const FENCE = /^ {0,3}(?:```|~~~)/;
const CODE = /^(?: {4}|\t|\s{0,3}[>|$])/;
const CJK = /[\u3000-\u9fff\uff00-\uffef]/;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs|cf|\.)|^\d{1,3})[.!?](?= |$)|[。！？]/g;

export function splitLines(text: string): string[] {
  const spaced = text.includes("\u00a0") ? text.replaceAll("\u00a0", " ") : text;
  if (spaced.includes("\r")) return spaced.split(/\r\n?|\n/);
  return spaced.includes("\n") ? spaced.split("\n") : [spaced];
}

export function paragraphs(text: string): string[] {
  return (text.includes("\n\n") ? text.split(/\n{2,}/) : [text]).filter((paragraph) => paragraph.trim());
}

/** Joins wrapped lines. Chinese takes no space at the join. */
export function joinLines(lines: readonly string[]): string {
  return lines
    .map((line) => line.trim())
    .map((line, at, all) => {
      const isTight = at === 0 || (CJK.test(line.charAt(0)) && CJK.test(all[at - 1]?.at(-1) ?? ""));
      return isTight ? line : ` ${line}`;
    })
    .join("");
}

/** The bullets of a list without their marks, or the whole value when it is no list. */
export function listItems(value: string): string[] {
  const lines = value.split("\n");
  if (!lines.some((line) => BULLET.test(line))) return value ? [value] : [];
  const items: string[][] = [];
  for (const line of lines.filter((text) => text.trim())) {
    if (BULLET.test(line) || items.length === 0) items.push([]);
    items.at(-1)?.push(line.replace(BULLET, ""));
  }
  return items.map(joinLines).filter(Boolean);
}

/** Where the first sentence of a line ends. */
export function sentenceEnd(line: string, from = 0): number {
  SENTENCE_END.lastIndex = from;
  return SENTENCE_END.test(line) ? SENTENCE_END.lastIndex : line.length;
}

/** The author's own sentences: quotations and code are left out. */
export function sentences(text: string): string[] {
  if (!text) return [];
  const runs: string[][] = [[]];
  let inFence = false;
  for (const line of text.split("\n")) {
    const isFence = FENCE.test(line);
    if (isFence) inFence = !inFence;
    const isProse = !inFence && !isFence && line.trim() !== "" && !CODE.test(line);
    const isItem = isProse && BULLET.test(line);
    if (!isProse || isItem) runs.push([]);
    if (isProse) runs.at(-1)?.push(isItem ? line.replace(BULLET, "") : line);
  }
  const found: string[] = [];
  for (const run of runs.map(joinLines)) {
    for (let from = 0, to = 0; from < run.length; from = to) {
      to = sentenceEnd(run, from);
      found.push(run.slice(from, to).trim());
    }
  }
  return found;
}

/** A clause without the punctuation that tied it to its sentence. */
export function trimClause(clause: string): string {
  let end = clause.length;
  while (end > 0 && /[\s,;:.，；：。—–(（]/.test(clause.charAt(end - 1))) end--;
  return clause
    .slice(0, end)
    .replace(/ -{1,2}$/, "")
    .replace(/^[\s,;:，；：]+/, "");
}

/**
 * The text with its quotations and code spans blanked out, so that words in them are not taken as the author's. A
 * quotation that is never closed runs to the end of its line.
 */
export function maskQuotes(text: string): string {
  if (!text.includes("`") && !text.includes('"') && !text.includes("“")) return text;
  return text.replace(
    /`[^`\n]{1,200}`|"[^"\n]{1,200}"|“[^”\n]{1,200}”|(?:(?<![^\s(:])"(?=[^\s,.)])|“)[^"“”\n]+$/gm,
    (quote) => "_".repeat(quote.length),
  );
}

export function joinParagraphs(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** What people put in a template's field when they have nothing to say. */
export function isPlaceholderAnswer(value: string): boolean {
  if (value.length > 120) return false;
  if (/^(?:[-*+] )?(?:[-–—]{1,3}|n\/a|none|unknown|tb[cd]|todo|[无無]|暂无|未知|待定)[.。]?$/i.test(value))
    return true;
  return /^["“]?(?:no|there|n\/a)/i.test(value) && saysThereIsNone(value);
}

/** "There is none", "No particular reason", "None: just a routine change". Any other sequel may be a reason. */
function saysThereIsNone(value: string): boolean {
  return /^["“]?(?:there(?: is|['’]s| was| are| were) )?(?:none|n\/a|not applicable|nothing|no (?:(?:real|particular|specific|special|design|other) )?(?:reasons?|rationale|decisions?|alternatives?|options?))(?: (?:was |were )?(?:given|stated|made|considered|rejected|to (?:record|log|note|add)))?(?:[.,;: (–—-]+(?:(?:it|this) (?:is|was) )?(?:just |only )?(?:an? )?(?:(?:routine|trivial|mechanical|straightforward)(?: \w+)?|(?:the )?user (?:just )?(?:asked|requested)(?: for)?(?: it| this)?|as (?:asked|requested))\)?)?[.!]?["”]?\.?$/i.test(
    value,
  );
}
