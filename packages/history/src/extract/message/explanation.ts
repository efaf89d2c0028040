import { isListedSubject } from "./body.ts";
import { BULLET, paragraphs, sentences } from "./text.ts";

const EXPLAINS =
  /\b(?:because|since|so|otherwise|instead|rather than|due to|in order to|avoids?|prevents?|caus(?:e[sd]|ing)|which|previously|no longer|needed|needs?|requires?|cannot|can't|was|were|to (?:keep|make|reduce|allow|ensure|match|stop))\b|因[为為此]|由于|所以|以便|以免|为了|避免|防止|否则|导致|而不是|而非|原因/i;

const BOT_NOTES = /^Bumps (?:\[|the \S+ group)|^updated-dependencies:$/m;
const COURTESY = /^(?:many )?thank(?:s| you)(?! to\b)|^感谢|^谢谢|创作不易|点赞|点亮|⭐|\bStar 支持/i;
const NAMES_CHANGE =
  /^(?:also )?(?:add|update|remove|delete|fix|bump|rename|introduce)(?:e?[sd])? |^(?:\d{1,2}[.、])?(?:新增|增加|添加|更新|删除|移除|修改|优化|升级)/i;
const WORD = /[A-Za-z\u00c0-\u1fff\uac00-\ud7af][^\s\u3040-\u9fff]*|[\u3040-\u9fff]{2}/g;

/** Prose that explains something. A bare list of changes, thanks, a bot's release notes or a word or two does not. */
export function explanation(prose: string): string {
  if (!prose || BOT_NOTES.test(prose)) return "";
  const isAside = (line: string): boolean =>
    isListedSubject(line) || COURTESY.test(line) || /^https?:\S+$/.test(line);
  const text = paragraphs(prose)
    .filter((part) => EXPLAINS.test(part) || !part.split("\n").every(isAside))
    .join("\n\n");
  if (EXPLAINS.test(text)) return text;
  const running = text.split("\n").filter((line) => !BULLET.test(line) && !/^\s|[:：]$|^#{1,6} /.test(line));
  const told = sentences(running.join("\n")).filter(
    (sentence) => sentence.length > 60 || !NAMES_CHANGE.test(sentence),
  );
  return (told.join(" ").match(WORD)?.length ?? 0) >= 3 ? text : "";
}
