import { shorten } from "@whytrail/system/wording";
import { type Statement, splitReason } from "./split-reason.ts";
import { sentenceEnd } from "./text.ts";

const TITLE_LENGTH = 200;

/** Free text as a title and the rest. Every word ends up in one of the two, but for a joining "because". */
export function readStatement(text: string, split = splitReason): Statement {
  const lines = text.trim().split("\n");
  let taken = 1;
  while (/^ {0,3}[a-z]/.test(lines[taken] ?? "") && !/[.!?:。！？：]$/.test(lines[taken - 1] ?? "")) taken++;
  const opening = lines
    .slice(0, taken)
    .map((line) => line.trim())
    .join(" ")
    .replace(/^(?:#{1,6}|[-*+•]) +/, "");
  const end = sentenceEnd(opening);
  const { title, reason } = split(opening.slice(0, end));
  if (title.length > TITLE_LENGTH) return { title: shorten(title, TITLE_LENGTH), reason: text.trim() };
  const rest = [`${reason}${opening.slice(end)}`, ...lines.slice(taken)].join("\n").trim();
  return { title: title.replace(/(?<=[^.])[.。]$/, ""), reason: rest };
}
