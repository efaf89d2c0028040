import { chineseKind } from "./chinese.ts";
import { englishKind } from "./english.ts";
import type { ClauseKind } from "./kind.ts";

export const hasChinese = (text: string): boolean => /[\u4e00-\u9fff]/.test(text);

// The start of a clause tells its kind, so a huge one costs no more than a long one.
const READ_LENGTH = 240;

/**
 * The kind of a clause whose quotations are masked. With `guessesVerbs`, an unknown word may be a verb by its ending
 * and its place, which is safe only where a reason is likely.
 */
export function clauseKind(clause: string, guessesVerbs = false): ClauseKind {
  const text = clause.trim().slice(0, READ_LENGTH);
  return hasChinese(text) ? chineseKind(text) : englishKind(text, guessesVerbs);
}

const ADDS =
  /^(?:\S+: )?(?:add|new\b|creat|implement|introduc|support|initial|first|start(?:ed)? on|refactor|rework|redesign)|^(?:新增|新建|添加|增加|实现|支持|完成|重构)|加了|初版|(?:功能|页面?|模块|接口|改版)$/i;

/** After a change that brings something new, a neutral description tells of that thing, and is no reason for it. */
export function bringsSomethingNew(change: string): boolean {
  const text = change.trim();
  return (
    ADDS.test(text) || (/^[a-z]+(?: (?!the |an? )[a-z]+){0,2}$/i.test(text) && clauseKind(text) === "phrase")
  );
}
