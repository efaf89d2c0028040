import { shorten as shortenAtWord } from "@whytrail/system/wording";
import { cued, mentions } from "../../quick-match.ts";

const LICENCE = cued(
  "copyright|©|licen|rights reserved|hereby|warrant|free software|版权",
  /\bcopyright\b|©|SPDX-License|\blicen[sc]ed (?:under|to)\b|\ball rights reserved\b|permission is hereby|\bwithout (?:any )?warrant|\bis free software\b|governed by an? .{0,30}licen[sc]e|版权所有/i,
);

/** Instructions to a tool. What follows ` -- `, `: ` or ` - ` on such a line is its author's reason. */
const DIRECTIVE = cued(
  "lint|ignore|^@ts-|^noqa|^pragma|^shellcheck|^rubocop|^go:|^istanbul",
  /^(?:[eo][sx]lint-|biome-ignore|prettier-ignore|@ts-[a-z-]+|noqa\b|type: ignore|pylint:|pragma\b|nolint\b|NOLINT|shellcheck |rubocop:|go:|istanbul |[cv]8 ignore)/,
);

const CODE =
  /[{}]$|^[})\]]+[,;]?$|[)\]"'`\d];$|^[\w$.[\]-]+ ?[-+*|:]?= ?\S|^(?:await |return |new )?[\w$.:!]+\(.*[(),;]$|^(?:const|let|var) [\w${[].*=|^(?:import .*['"];?$|from \S+ import |(?:def|fn|func|function) \w+\(|(?:if|for|while) ?\(.*\)$|raise \w+\(|return ['"`]|#include|>>> |\$ )|^<\/?[a-z].*>$|^-? ?[\w"'.-]+: (?:["'[{].*|\S+)$|^(?:el)?if [\w.]+(?:\(.*| [=!<>]=? .*)?:$|^(?:echo|print) ["']|; ?\/\//;

const API_TAG = cued(
  "^@|^\\|:",
  /^[@\\:](?:param|returns?|throws|raises?|example|default|r?type|see)\b|^(?:Args|Returns|Raises|Examples?):$/,
);
/** Such as `.. versionchanged:: 2.3`, which is followed by prose. */
const RST_DIRECTIVE = cued("::", /^\.\. [\w-]+::/);
const RULER = /^[-=*#~_/+ ]*$/;
const HAN_END = /[\u3000-\u9fff\uff00-\uffef]$/;
const HAN_START = /^[\u3000-\u9fff\uff00-\uffef]/;
const NEW_CLAUSE = /^(?:所以|因此|但是|否则|以便|以免|反而|一般|如果|此时|应该)/;
const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|etc|vs|cf|\d|\.)\.) +|(?<=[。！？])/;

export function isLicence(comment: string): boolean {
  return LICENCE.test(comment);
}

/** A comment's paragraphs, each on one line, without commented-out code, examples and API tags. */
export function commentParagraphs(comment: string): string[] {
  const found: string[][] = [[]];
  let inFence = false;
  let inTag = false;
  for (const written of comment.split("\n")) {
    const line = withoutDirective(written.trim());
    if (line.startsWith("```")) inFence = !inFence;
    inTag = line !== "" && (inTag || API_TAG.test(line));
    if (
      inFence ||
      inTag ||
      line.startsWith("```") ||
      RULER.test(line) ||
      RST_DIRECTIVE.test(line) ||
      CODE.test(line.slice(0, 400))
    ) {
      found.push([]);
    } else found.at(-1)?.push(line);
  }
  return found.filter((lines) => lines.length > 0).map(joinLines);
}

function withoutDirective(line: string): string {
  if (!DIRECTIVE.test(line)) return line;
  return /^@ts-[a-z-]+[\s:-]*(.*)|(?: --? |(?<!^\w+): | # | \/\/ )(.*)/.exec(line)?.slice(1).join("") ?? "";
}

/** Chinese has no spaces, so a line break in it stands for none, or for the comma before a new clause. */
function joinLines(lines: string[]): string {
  return lines
    .map((line, at) => {
      const before = lines[at - 1] ?? "";
      if (at > 0 && !(HAN_START.test(line) && HAN_END.test(before))) return ` ${line}`;
      return at > 0 && NEW_CLAUSE.test(line) && /[\u4e00-\u9fff]$/.test(before) ? `，${line}` : line;
    })
    .join("")
    .replace(/\s+/g, " ");
}

export function commentSentences(paragraph: string): string[] {
  return (mentions(". |! |? |。|！|？", paragraph) ? paragraph.split(SENTENCE_END) : [paragraph]).filter(
    Boolean,
  );
}

/** What the comment says is done: its first sentence, up to a "because" that follows enough words, or to its English translation. */
export function commentTitle(text: string): string {
  const [sentence = text] = commentSentences(text);
  const at = sentence.search(
    /,? (?:because|so that|in order to) |[，,]因为|(?<=[\u4e00-\u9fff]) [A-Z][a-z]*(?: [a-z]+){3}/,
  );
  const title = sentence.slice(0, at);
  const isWhole =
    at < 10 || title.includes("(") !== title.includes(")") || /\b(?:is|not|just|only)$/.test(title);
  return (isWhole ? sentence : title).replace(/(?<!\.)[.。:]$/, "");
}

/** Cuts at a word, and never inside a character. */
export function shortenProse(text: string, limit: number): string {
  return shortenAtWord(text, limit, 0.7);
}
