import { cued, mentions } from "../quick-match.ts";
import { type Alternative, withoutTrailingPhrase } from "./alternatives.ts";
import { hasChinese } from "./clauses/classify.ts";
import { splitClauses } from "./clauses/split.ts";
import { maskQuotes, sentences, trimClause } from "./text.ts";
import { mentionsTrial, readTrial } from "./trial.ts";

/** What a text says was tried and given up, and why. */
export function triedIn(text: string): Alternative[] {
  if (!mentionsTrial(text)) return [];
  return sentences(text).flatMap((sentence) => {
    const trial = readTrial(sentence);
    return trial ? [{ option: trial.option, reason: trial.reason }] : [];
  });
}

const MAY_LEAVE =
  "^rep|^rev|^rem|^sw|^mov|^mig|^dr|^do|^di|^ab|^av|^stop|^no |^ge|^gi|^ga|^ri|^rm|^ro|^back|->";
const LEFT_BEHIND = [
  cued(
    "^replac|^swap",
    /^(?:replac(?:e[sd]?|ing) (.+?) (?:with|by) |swap(?:ped)?(?: out)? (.+?) (?:for|with) )/i,
  ),
  cued(
    "^switch|^mov|^migrat",
    /^(?:(?:switch|mov|migrat)\w* (?:\S+ ){0,3}?from (.+?) to |(?:switch|mov|migrat)\w* (?:\S+ ){0,2}?to .+? from (.+))/i,
  ),
  cued(
    "^drop|^ditch|^abandon|^stop|^do|^no |^get |^rip |^giv|^mov|^gave |^revert|^roll|^back",
    /^(?:(?:drop(?:ped)?|ditch(?:ed)?|abandon(?:ed)?|stop(?:ped)? using|(?:don't|do not|no longer) use|get rid of|rip out|giv\w+ up on|mov\w+ (?:off(?: of)?|away from)|no more|gave up on|revert(?:ed)?|roll(?:ed)? back|back(?:ed)? out) (?!to )(.+?)(?: (?:for|from|and|in favou?r of) |$))/i,
  ),
  cued(
    "^remov|^rm |^avoid | -> ",
    /^(?:remov\w+ (.+?) in favou?r of |(?:remove|rm) ((?:the )?\S+(?: \S+)?)$|avoid (\S+) (?:for|here|in)\b|([a-z]\S*) -> )/i,
  ),
];
const LEFT_BEHIND_IN_CHINESE = cued(
  "把|将|从|替|取代|弃|不|停用|去掉|移除|回滚|撤掉|换|改用",
  /[把将] ?(.+?) ?(?:替?换[成为]|改[成为用])|从 ?(.+?) ?(?:迁移?|切换?|换|改)[到成为至用回]|(?:替代|代替|取代|替换掉?) ?(?![为成])(.+)|^(?:弃用|放弃|不再使?用|不用|停用) ?(.+?) ?了?$|^(?:去掉|移除|回滚|撤掉) ?([^到至].{1,19}?)(?: ?依赖)?$|^([\w@][\w@./-]*) ?(?:替?换[成为]|改用)/,
);
// Clearing away what nobody uses, or changing a number, turns no option down.
const NO_OPTION =
  " unused dead old stale duplicate redundant unnecessary extra support it this that them line comment test example " +
  "file doc import note section requirement change commit link todo ";
const NO_OPTION_IN_CHINESE = "无用|多余|重复|旧|注释|代码|文件|超时|时间";
const OPTION_WORDS = 4;

/** What a title such as "drop X" or "replace X with Y" leaves behind. */
export function abandonedIn(title: string): Alternative[] {
  const masked = splitClauses(maskQuotes(title).slice(0, 200))[0]?.text ?? "";
  if (!hasChinese(masked) && !mentions(MAY_LEAVE, masked)) return [];
  const match = hasChinese(masked)
    ? LEFT_BEHIND_IN_CHINESE.exec(masked)
    : LEFT_BEHIND.map((form) => form.exec(masked)).find(Boolean);
  const name = match?.slice(1).find(Boolean);
  if (!match || !name) return [];
  const at = masked.indexOf(name, match.index);
  const option = withoutTrailingPhrase(trimClause(title.slice(at, at + name.length)));
  const words = option.toLowerCase().split(" ");
  const isOption =
    /^(?![v#]?\d)[^"]/.test(option) &&
    words.length <= OPTION_WORDS &&
    !words.some((word) =>
      [word, word.endsWith("s") ? word.slice(0, -1) : word].some((form) => NO_OPTION.includes(` ${form} `)),
    ) &&
    !mentions(NO_OPTION_IN_CHINESE, option);
  return isOption ? [{ option, reason: "" }] : [];
}
