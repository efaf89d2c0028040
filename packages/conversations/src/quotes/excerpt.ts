import { sentences } from "@whytrail/extract";
import { anyPhrase } from "./phrases.ts";
import type { Block } from "./sections.ts";

const LONGEST_EXCERPT = 520;
/** Once an excerpt has this much, it takes no further paragraph. */
const ENOUGH = 260;

/** Retells what the person said, so it may hold their prompt. */
const retellsPrompt = anyPhrase(
  "you('ve|) (said|mentioned|asked|wrote|told|described|reported|noted|pasted|shared|requested|wanted)",
  "your (prompt|message|request)",
  "(你|您)(说|提到|要求)",
  "(as requested|per the user|per the request|per the prompt)",
  "the (prompt|request) (says|said|asks|was)",
  "用户(要求|希望|想|说|提到|反馈|提出|指出|报告)",
);
const addressesPerson = anyPhrase("(you|your|yours|你|您)");
const mentionsUser = anyPhrase("the user", "^user");
const RETELLS_USER =
  /(?:the user|^user)(?:['’]s (?:request|prompt|message|feedback|words|question)|(?: \w+ly| also| has| is| had)? (?:ask|want|request|said|says|report|mention|notic|prefer|would like|wrote|told|point|suggest|confirm|clarif|complain|observ|chose|decid|identif))|^(?:the )?user (?:has|had|needs|is|was|would)\b/;
/** A long quotation is someone else's words, or a program's. */
const QUOTATION = /"[^"]*"|“[^“”]*”|「[^「」]*」|`[^`]*`/g;
const LONGEST_QUOTATION = 50;
const LONGEST_CODE = 110;
const narrates = anyPhrase(
  "^(let me|let's|now let|now i|i'll|i will|i need|i see|i found|looking at|让我|我来)",
);
const POINTS_AHEAD =
  /\b(?:here|here's|following|below|this|these|like|e\.g\.|example|is|are|was|shows?|says?)[:：]$/i;

/** Bold marks are left out, since a quote is shown as plain text. */
export const plain = (text: string): string =>
  (text.includes("**")
    ? text.replace(/(`[^`]*`)|\*\*/g, (_, code: string | undefined) => code ?? "")
    : text
  ).trim();

export const hasLongQuotation = (text: string): boolean =>
  (text.match(QUOTATION) ?? []).some(
    (span) => weight(span) > (span.startsWith("`") ? LONGEST_CODE : LONGEST_QUOTATION),
  );

export const retellsPerson = (text: string): boolean =>
  retellsPrompt(text) || (mentionsUser(text) && RETELLS_USER.test(text.toLowerCase()));

export function isOwnStatement(sentence: string): boolean {
  const isQuestion = sentence.endsWith("?") || sentence.endsWith("？");
  return !(
    isQuestion ||
    narrates(sentence) ||
    addressesPerson(sentence) ||
    retellsPerson(sentence) ||
    hasLongQuotation(sentence)
  );
}

/** A length in which a Chinese character counts as the letters that it stands for. */
export const weight = (text: string): number =>
  Buffer.byteLength(text) === text.length
    ? text.length
    : text.length + 2 * (text.match(/[\u4e00-\u9fff]/g)?.length ?? 0);

/** Drops a last sentence that only introduces what was left out. */
function withoutLeadIn(text: string, last: string): string {
  if (!last.endsWith(":") && !last.endsWith("：")) return text;
  const standsAlone = weight(last) >= 70 && !POINTS_AHEAD.test(last);
  return text.slice(0, standsAlone ? -1 : -last.length).replace(/\s+(?:- )?$/, "");
}

/** The first whole sentences of `blocks`, word for word and with no gap. It ends before any that is not the agent's own. */
export function excerpt(blocks: Block[], longest = LONGEST_EXCERPT): string {
  let text = "";
  let last = "";
  let isInList = false;
  for (const { kind, text: written } of blocks) {
    // A paragraph after a list has moved on.
    if (kind === "paragraph" && isInList) break;
    isInList = kind === "item";
    if (kind === "pasted" || (kind === "paragraph" && weight(text) >= ENOUGH)) break;
    let gap = kind === "item" ? "\n- " : "\n\n";
    for (const sentence of sentences(plain(written))) {
      if (!isOwnStatement(sentence) || weight(text + sentence) > longest) return withoutLeadIn(text, last);
      text = `${text}${gap}${sentence}`.trimStart();
      last = sentence;
      gap = [..."。！？"].some((end) => sentence.endsWith(end)) ? "" : " ";
    }
  }
  return withoutLeadIn(text, last);
}
