import { cued, isOneOf, mentions } from "../quick-match.ts";
import { readLabel } from "./labels.ts";
import { commitType } from "./subject.ts";
import { BULLET } from "./text.ts";

const TRAILER = cued(
  ":|：",
  /^(?:[a-z][a-z-]{0,30}-(?:by|id|to|on|with)|context-(?:refs|body)|cc|refs?|see-also|related|depends-on|link|pr-url|confidence|reversibility|tested|git-svn-id)[:：]/i,
);
const PERSON = cued("@", /^[\w-]{1,40}: [^<>]{0,100}<[^<>\s]{1,100}@[^<>\s]{1,100}>$/);
const BOILERPLATE = [
  /^This reverts commit [0-9a-f]{7,64}(?:\.?|, reversing)$/,
  /^changes made to [0-9a-f]{7,64}\.$/,
  /^\(cherry[ -]picked from commit [0-9a-f]{7,64}\)$/,
  /^(?:# )?(?:This is a combination of \d+ commits|This is the (?:\w+ )?commit message|The (?:\w+ )?commit message (?:#\d+ )?will be skipped)/,
  /^(?:[*#] )?(?:fixup|squash|amend)! /,
  /^(?:🤖 )?Generated (?:with|by) \[/,
  /^\[(?:skip ci|ci skip)\]$/i,
  /^-{3,}$/,
];
const BOILERPLATE_CUES = "commit|^changes made|! |generated |^[|^---";
const BUG_TRAILER = cued(
  "^bug: |^fixes: ",
  /^(?:bug: (?:\w+[:/])?\d[\d, ]*$|bug: none$|fixes: [0-9a-f]{7,64}\b)/i,
);
const MAY_REFER = cued("://|#|-", /:\/\/|[#-]\d/);
const REFERENCE = /https?:\/\/\S+|(?:\b[\w.-]{1,60}\/[\w.-]{1,60})?#\d+|\b[A-Z]{2,10}-\d+\b/g;
const REFERENCE_WORDS =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|refs?|references?|see|also|related|relates|to|and|part|of|issues?|bug|pr|follow|up|for)\b|关闭|修复|解决|关联|参考|[\s,.:：，。()*-]/gi;
const USUAL_REFERENCE_WORDS = "|close|closes|fix|fixes|resolves|ref|refs|see";
export const SCISSORS = cued(">8", /^\S -{20,} >8 -{20,}$/);
export const SQUASHED = "Squashed commit of the following:";

const isBoilerplate = (line: string): boolean =>
  mentions(BOILERPLATE_CUES, line) && BOILERPLATE.some((pattern) => pattern.test(line));

/** "Closes #1", a bare link, "Bug: 1234" or the kernel's "Fixes: <sha> (…)". */
function isReference(line: string): boolean {
  if (BUG_TRAILER.test(line)) return true;
  if (!MAY_REFER.test(line)) return false;
  const rest = line.replace(REFERENCE, "");
  if (rest === line) return false;
  return (
    isOneOf(USUAL_REFERENCE_WORDS, rest.trim().toLowerCase()) || rest.replace(REFERENCE_WORDS, "") === ""
  );
}

/** The body without what git, hosts and bots add to it. */
export function cleanBody(lines: readonly string[]): string {
  const kept: string[] = [];
  let inSquash = false;
  let dropsIndented = false;
  for (const raw of lines) {
    if (SCISSORS.test(raw)) break;
    inSquash ||= raw === SQUASHED;
    if (inSquash && (raw === SQUASHED || /^(?:commit [0-9a-f]{40,64}|Author: |Date: |Merge: )/.test(raw)))
      continue;
    const line = (inSquash ? raw.replace(/^ {4}/, "") : raw).trimEnd();
    if (dropsIndented && /^[#;]?[ \t]+\S/.test(line)) continue;
    dropsIndented =
      (TRAILER.test(line) && !readLabel(line)) ||
      PERSON.test(line) ||
      isOneOf("Conflicts:|# Conflicts:|; Conflicts:", line);
    if (dropsIndented || isBoilerplate(line)) continue;
    // A link or a number that ends a wrapped sentence belongs to it.
    const continues = (): boolean =>
      /(?:[a-z,:])$/.test(kept.at(-1) ?? "") && !/^(?:[A-Z]|close|fix|resolve|ref)/.test(line);
    if (isReference(line) && !continues()) continue;
    kept.push(line);
  }
  return kept.join("\n");
}

/** A subject of a squashed commit, as hosts list them: "* fix: typo". */
export function isListedSubject(line: string): boolean {
  if (!line.includes(":") && !line.includes("：")) return false;
  return /^[a-z]/.test(line.replace(BULLET, "")) && commitType(line.replace(BULLET, "")) !== undefined;
}
