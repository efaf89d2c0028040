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

const LEFT_BEHIND = [
  cued(
    "^replac|^swap",
    /^(?:replac(?:e[sd]?|ing) (.+?) (?:with|by) |swap(?:ped)?(?: out)? (.+?) (?:for|with) )/i,
  ),
  cued(
    " from ",
    /^(?:(?:switch|mov|migrat|chang|convert|port)\w* (?:\S+ ){0,3}?from (.+?) to |(?:switch|mov|migrat)\w* (?:\S+ ){0,2}?to .+? from (.+))/i,
  ),
  cued(
    "^drop|^ditch|^abandon|^stop|^do|^no |^get |^rip |^giv|^mov|^gave |^revert|^roll|^back|^migrat|^switch|" +
      "^kill|^retir|^scrap",
    /^(?:(?:drop(?:ped)?|ditch(?:ed)?|abandon(?:ed)?|stop(?:ped)? using|(?:don't|do not|no longer) use|get rid of|rip out|giv\w+ up on|(?:mov|migrat)\w+ off(?: of)?|(?:mov|migrat|switch)\w* away from|kill(?:ed)? off|retired?|scrap(?:ped)?|no more|gave up on|revert(?:ed)?|roll(?:ed)? back|back(?:ed)? out) (?!to )(.+?)(?: (?:for|from|and|in favou?r of) |$))/i,
  ),
  cued(
    "^remov|^rm |^avoid |favo",
    /^(?:(?:remov|deprecat|delet)\w+ (.+?) in favou?r of |(?:remove|rm) ((?:the )?\S+(?: \S+)?)$|remove (\S+) (?:dep\w* |from (?:\S+ ){0,2}(?:bundle|dep\w*|stack)$)|avoid (\S+) (?:for|here|in)\b|avoid using (.+))/i,
  ),
  cued(
    "against|^rule|not |n't |^reject",
    /^(?:(?:we|i) )?(?:(?:decided?|opted) against(?: using)?|ruled? out|(?:decided |chose )?not (?:to use|using|going with)|(?:can|won|did)(?:'t|n't| ?not) (?:use|go with)) (.+?)(?: here| after all)?$/i,
  ),
];
// These name both options, and may span a comma or brackets.
const SIDE_BY_SIDE = [
  cued(" -> | → ", /^(?:(?:switch|move|migrate|swap) )?([a-z]\S*) (?:->|→) /i),
  cued(
    " over ",
    /^(?:us(?:e|ing) (?:\S+ )?\S+|(?!(?:\w+ate|loop|map|hand|take|carry|switch|move|copy|roll|skip|port|hover|start)\w* )\S+) over (?!(?:https?|tcp|udp|ssh|tls|the|time|all)\b)(\S+)(?: for .+)?$/i,
  ),
  cued(
    "not ",
    /^(?:use|store|keep|pick|return|send|pass|compare) (?:(?!(?:is|are|if|when|do|does|that|but|or) )[^\s,]+ ){0,3}[^\s,]+(?:, | \()not (?!only|just|yet|\w+ed\b|sure)([^,()]+)\)?$/i,
  ),
];
const LEFT_BEHIND_IN_CHINESE = cued(
  "把|将|从|替|取代|弃|不|停用|去掉|移除|回滚|撤掉|换|改|没用|删掉|下线",
  /[把将] ?(.+?) ?(?:替?换[成为]|改[成为用])|[从由] ?(.+?) ?(?:迁移?|切换?|换|改)[到成为至用回]|(?:替代|代替|取代|替换掉?) ?(?![为成])(.+)|^(?:弃用|废弃|放弃|不再使?用|不使?用|不采用|不考虑|没有?用|停用) ?(.+?) ?了?$|[用选].{1,20}?不[用选] ?(.+?) ?了?$|^(?:去掉|移除|删掉|下线|回滚|撤掉) ?([^到至].{1,19}?)(?: ?依赖)?$|^([\w@][\w@./-]*) ?(?:替?换[成为]|改用|改[成为](?= ?[A-Za-z]))|^(.{2,8}?)换成/,
);
// Clearing away what nobody uses, or changing a number, turns no option down.
const NO_OPTION =
  " unused dead old stale duplicate redundant unnecessary extra support it this that them line comment test example " +
  "file doc import note section requirement change commit link todo workaround work-around functionality suffix prefix ";
const NO_OPTION_IN_CHINESE = "无用|多余|重复|旧|注释|代码|文件|超时|时间";
const OPTION_WORDS = 4;

const ADOPTS = cued(
  "us|switch|mov|migrat|back to|with|stay|keep|用|换",
  /^(?:us(?:e|ing)|(?:switch|mov|migrat)\w* to|(?:go(?:ing)? )?back to|(?:go|went|stick|stay)\w* (?:with|on)|keep) |^(?:改用|换[成回用]|还是用|使?用)/i,
);
// "Builds are slow" blames no option, so only the verdicts that fit nothing else count.
const WRITTEN_OFF = cued(
  "overkill|maintained|abandon|deprecated|archived|discontinued|eol|would need|would require|太重|维护|废弃",
  /^(?!(?:it|this|that|they|we|which|otherwise|so|to)\b)((?:the |an? )?\S+) (?:(?:is|was|are) (?:now )?(?:overkill|unmaintained|no longer maintained|abandoned|deprecated|archived|discontinued|eol)\b|would (?:need|require|be overkill) )|^([\w@./-]+) ?(?:太重|已?经?(?:停止维护|不再?维护|废弃))/i,
);

/** What a title such as "drop X" or "replace X with Y" leaves behind, or what the reason for "use Y" writes off. */
export function abandonedIn(title: string, reason: string): Alternative[] {
  const own = title.includes(": ") ? title.replace(/^[\w./-]{1,30}: /, "") : title;
  const masked = maskQuotes(own).slice(0, 200);
  const clause = splitClauses(masked)[0]?.text ?? "";
  const match = hasChinese(clause)
    ? LEFT_BEHIND_IN_CHINESE.exec(clause)
    : [
        ...LEFT_BEHIND.map((form) => form.exec(clause)),
        ...SIDE_BY_SIDE.map((form) => form.exec(masked)),
      ].find(Boolean);
  if (match) return optionAt(own, match);
  const verdict = WRITTEN_OFF.exec(maskQuotes(reason).slice(0, 200));
  if (!verdict || !ADOPTS.test(own)) return [];
  return optionAt(reason, verdict).filter(({ option }) => !own.toLowerCase().includes(option.toLowerCase()));
}

/** The option that a match in the masked text names, unless it is too vague or too long to be one. */
function optionAt(text: string, match: RegExpExecArray): Alternative[] {
  const name = match.slice(1).find(Boolean);
  if (!name) return [];
  const at = match.input.indexOf(name, match.index);
  const option = withoutTrailingPhrase(trimClause(text.slice(at, at + name.length)));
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
