import { shorten } from "@whytrail/system/wording";
import { maskQuotes, sentenceEnd, trimClause } from "./text.ts";

/** What was chosen, and whatever was said of why. */
export interface Statement {
  title: string;
  reason: string;
}

const TITLE_LENGTH = 200;

// These only join the two halves, and are dropped. "Just because" and 是因为 do not introduce a reason of their own.
const BECAUSE =
  /(?<!\b(?:just|not|only|is|was|'s) )\bbecause\b(?! of\b)|(?<=, )since\b(?! v?\d)|(?<![是不只])因[为為](?![^，。；]{0,120}导致)|原因是/i;
// These are part of the reason: "so that retries are safe".
const PURPOSE =
  /\b(?:because of|due to|so that|in order to|so as to)\b|(?<!\b(?:how|way|try|trying|need|needs|fail|fails|option|ability) )\bto (?:avoid|prevent)\b|(?<=, )(?:so|otherwise|as (?:it|they|we|this))\b|以便|以免|以避免|以防止|为了|(?<=[，,] ?)(?:避免|防止|否则|由于)/i;
const REASON_FIRST =
  /^(?:(?:because(?! of)|since(?! (?:v?\d|then\b|(?:version|release|commit) \S+,))) ([^,]{3,300}), |(?:因[为為]|由于)([^，,]{2,200})[，,] ?(?:所以|因此|故)?)/i;

/** Splits "X because Y" in one sentence. The reason is empty when the sentence gives none. */
export function splitReason(sentence: string): Statement {
  const masked = maskQuotes(sentence);
  const first = REASON_FIRST.exec(sentence);
  const led = first && trimClause(sentence.slice(first[0].length));
  if (led) return { title: led, reason: first[1] ?? first[2] ?? "" };
  const because = BECAUSE.exec(masked);
  const cue = because ?? PURPOSE.exec(masked);
  if (!cue) return { title: sentence, reason: "" };
  const before = sentence.slice(0, cue.index);
  const after = sentence.slice(cue.index + cue[0].length).replace(/^[\s,:，：]+/, "");
  const title = trimClause(before);
  // 当…时 is a condition, and no title without what follows it.
  if (!title || title.endsWith("时") || !trimClause(after)) return { title: sentence, reason: "" };
  const reason = because ? after : sentence.slice(cue.index);
  return { title, reason: /[(（] ?$/.test(before) ? reason.replace(/[)）]/, "") : reason };
}

/** Free text as a title and the rest. Every word ends up in one of the two, but for a joining "because". */
export function readStatement(text: string): Statement {
  const lines = text.trim().split("\n");
  let taken = 1;
  while (/^ {0,3}[a-z]/.test(lines[taken] ?? "") && !/[.!?:。！？：]$/.test(lines[taken - 1] ?? "")) taken++;
  const opening = lines
    .slice(0, taken)
    .map((line) => line.trim())
    .join(" ")
    .replace(/^(?:#{1,6}|[-*+•]) +/, "");
  const end = sentenceEnd(opening);
  const { title, reason } = splitReason(opening.slice(0, end));
  if (title.length > TITLE_LENGTH) return { title: shorten(title, TITLE_LENGTH), reason: text.trim() };
  const rest = [`${reason}${opening.slice(end)}`, ...lines.slice(taken)].join("\n").trim();
  return { title: title.replace(/(?<=[^.])[.。]$/, ""), reason: rest };
}
