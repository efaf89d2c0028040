import { isListedSubject } from "./body.ts";
import { BULLET, paragraphs, sentences } from "./text.ts";

const EXPLAINS =
  /\b(?:because|since|so|otherwise|instead|rather than|due to|in order to|avoids?|prevents?|caus(?:e[sd]|ing)|which|previously|no longer|needed|needs?|requires?|cannot|can't|was|were|to (?:keep|make|reduce|allow|ensure|match|stop))\b|因[为為此]|由于|所以|以便|以免|为了|避免|防止|否则|便于|方便|导致|而不是|而非|原因/i;

const BOT_NOTES = /^Bumps (?:\[|the \S+ group)|^updated-dependencies:$/m;
const COURTESY = /^(?:many )?thank(?:s| you)(?! to\b)|^感谢|^谢谢|创作不易|点赞|点亮|⭐|\bStar 支持/i;
// A pointer to where the reason is, or the subject that a web editor gave a squashed commit.
const POINTER =
  /^(?:see|as explained in|(?:partially )?(?:ported|copied|taken)(?: from)?) (?:#\d+|https?:\S+)(?: for [\w ]{1,30})?\.?$|^\* (?:Update|Create|Delete) \S+$/i;
const NAMES_CHANGE =
  /^(?:also )?(?:add|update|remove|delete|fix|bump|rename|introduce)(?:e?[sd])? |^(?:\d{1,2}[.、])?(?:新增|增加|添加|更新|删除|移除|修改|优化|升级|修复|修正|完善|补充|支持)|(?:修改|修正|更新)[。.]?$/i;
const WORD = /[A-Za-z\u00c0-\u1fff\uac00-\ud7af][^\s\u3040-\u9fff]*|[\u3040-\u9fff]{2}/g;

/** Prose that explains something. A bare list of changes, thanks, a bot's release notes or a word or two does not. */
export function explanatoryProse(prose: string, summary: string): string {
  if (!prose || BOT_NOTES.test(prose)) return "";
  const isAside = (line: string): boolean =>
    isListedSubject(line) || COURTESY.test(line) || /^https?:\S+$/.test(line) || POINTER.test(line);
  // A host's squash lists the subject again.
  const subject = summary.replace(/ \(#\d+\)$/, "");
  const text = paragraphs(prose)
    .filter((part) => part.replace(BULLET, "") !== subject)
    .filter((part) => EXPLAINS.test(part) || !part.split("\n").every(isAside))
    .join("\n\n");
  if (EXPLAINS.test(text)) return text;
  const running = text.split("\n").filter((line) => !BULLET.test(line) && !/^\s|[:：]$|^#{1,6} /.test(line));
  const told = sentences(running.join("\n")).filter(
    (sentence) => sentence.length > 60 || !NAMES_CHANGE.test(sentence),
  );
  return (told.join(" ").match(WORD)?.length ?? 0) >= 3 ? text : "";
}
