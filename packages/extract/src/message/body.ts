import { readLabel } from "./labels.ts";
import { commitType } from "./subject.ts";
import { BULLET } from "./text.ts";

const TRAILER =
  /^(?:[a-z][a-z-]{0,30}-(?:by|id|to|on|with)|context-(?:refs|body)|cc|refs?|see-also|related|depends-on|link|pr-url|confidence|reversibility|tested|git-svn-id)[:：]/i;
const PERSON = /^[\w-]{1,40}: [^<>]{0,100}<[^<>\s]{1,100}@[^<>\s]{1,100}>$/;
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
const REFERENCE = /https?:\/\/\S+|(?:\b[\w.-]{1,60}\/[\w.-]{1,60})?#\d+|\b[A-Z]{2,10}-\d+\b/g;
const REFERENCE_WORDS =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|refs?|references?|see|also|related|relates|to|and|part|of|issues?|bug|pr|follow|up|for)\b|关闭|修复|解决|关联|参考|[\s,.:：，。()*-]/gi;
const SCISSORS = /^\S -{20,} >8 -{20,}$/;
const SQUASHED = "Squashed commit of the following:";

/** "Closes #1", a bare link, "Bug: 1234" or the kernel's "Fixes: <sha> (…)". */
function isReference(line: string): boolean {
  if (/^(?:bug: (?:\w+[:/])?\d[\d, ]*$|bug: none$|fixes: [0-9a-f]{7,64}\b)/i.test(line)) return true;
  const rest = line.replace(REFERENCE, "");
  return rest !== line && rest.replace(REFERENCE_WORDS, "") === "";
}

/** The body without what git, hosts and bots add to it. */
export function cleanBody(lines: readonly string[], isSquash: boolean): string {
  const kept: string[] = [];
  let inSquash = isSquash;
  let dropsIndented = false;
  for (const raw of lines) {
    if (SCISSORS.test(raw)) break;
    inSquash ||= raw === SQUASHED;
    if (inSquash && (raw === SQUASHED || /^(?:commit [0-9a-f]{40,64}|Author: |Date: |Merge: )/.test(raw)))
      continue;
    const line = (inSquash ? raw.replace(/^ {4}/, "") : raw).trimEnd();
    if (dropsIndented && /^#?[ \t]+\S/.test(line)) continue;
    dropsIndented =
      (TRAILER.test(line) && !readLabel(line)) || PERSON.test(line) || /^(?:# )?Conflicts:$/.test(line);
    if (dropsIndented || BOILERPLATE.some((pattern) => pattern.test(line))) continue;
    // A link or a number that ends a wrapped sentence belongs to it.
    const continues =
      /(?:[a-z,:])$/.test(kept.at(-1) ?? "") && !/^(?:[A-Z]|close|fix|resolve|ref)/.test(line);
    if (!continues && isReference(line)) continue;
    kept.push(line);
  }
  return kept.join("\n");
}

export function isSquashSubject(subject: string): boolean {
  return subject === SQUASHED;
}

/** A subject of a squashed commit, as hosts list them: "* fix: typo". */
export function isListedSubject(line: string): boolean {
  return /^[a-z]/.test(line.replace(BULLET, "")) && commitType(line.replace(BULLET, "")) !== undefined;
}
