import { isGenerated, isHex, oddness } from "../judge/randomness.ts";
import { isStandIn } from "../judge/stand-ins.ts";
import { isSecret, looksChosen } from "../judge/verdict.ts";
import { endOf, lineBefore, matchAt, wordSet } from "../scan.ts";
import { MARK, type Span } from "../span.ts";
import type { Name } from "./named.ts";
import { readValue, type Value, wholeOf, withFollowingWords } from "./read-value.ts";

const REACH = 110;
const GAP = /[ \t\u3000]{0,12}/y;
const WRAP = / ?\r?\n(?: {1,4}| ?(?:\/\/|[#>]) )?(?=[\w"'`])/y;
const BELOW = / ?(?:\r?\n){1,2}(?:```\w{0,9}\r?\n)?[ \t]{0,8}(?=\S{1,200}(?<!:)(?:$|[\r\n]))/y;
// Only "from old to new" and "old → new" name a second value.
const SECOND_VALUE = / ?(?:to |->|→|and |or |[修更]?[改换]|[,，] ?(?:now|new|新|现))/y;
const SIGN = /->|=>|[:=：＝→(（—–]|[-/](?= )|[,，、)）]|[\u2e80-\u9fff]{1,40}/y;

/** After one of these, a value is what the secret is. */
const isLink = wordSet(
  `is was are were be been becomes became remains stays equals reads to now : = ： ＝ → -> => ( （ — – - /`,
);
/** These may stand between a link and the value. */
const isFiller = wordSet(
  `now still just currently simply literally actually always temporarily also set back e.g like , ，`,
);
/** After the name, these show that the sentence is still about the secret itself, and not its "field" or "parser". */
const continuesName =
  wordSet(`for of on in at from with used we i you they that which has have had will should must would
  got gets changed reset rotated updated set switched defaults default value here there below above temporarily
  currently still and or it as , ， ) ）`);
/** After one of these, a value is an id, a digest or a setting. */
const changesSubject =
  wordSet(`commit commits sha sha1 sha256 sha-256 md5 hash hashed hashes hashing digest checksum
  fingerprint id ids uuid revision rev revert reverts reverted see cf introduced merge merged branch tag public named
  called renamed moved stored saved kept read loaded passed sent written encoded encrypted limited request trace
  version file column field variable algorithm length message error`);

const CHINESE_LINK = /(?:[是为為成到即用]|如下|改|设置|默认|填写?|输入)了?$/;
const CHINESE_SUBJECT =
  /长度|算法|加密|哈希|散列|摘要|指纹|字段|格式|规则|强度|策略|有效期|过期|类型|名称|文件|路径|方式|页|接口|错误|校验|提交|版本|变量|参数|编码|存储|存放|保存|前缀|模式|逻辑|功能|模块|组件|公钥|次数|时间|问题|编号|框|端口|库表/;

interface Sentence {
  /** `is` after a form of "to be" or a colon, `to` after weaker links, `next` right after the name. */
  link: "is" | "to" | "next" | undefined;
  /** Whether the words so far are about the secret itself. */
  onTopic: boolean;
}

function isTold(value: Value, name: Name, { link, onTopic }: Sentence): boolean {
  const { text } = value;
  if (text.length < 3 || (text.length < 16 && !(link && onTopic))) return false;
  if (isHex(text) && text.length >= 16) {
    if (name.kind === "hint" && text.length !== 32) return false;
    const likeCommit = text.length === 40 && link !== "is" && link !== "next";
    return onTopic && link !== undefined && !likeCommit && !isStandIn(text);
  }
  if (
    isGenerated(text, 20) &&
    /^[\w+/=.~-]+$/.test(text) &&
    /[A-Za-z\d]{12}/.test(text) &&
    oddness(text) > 0.42
  ) {
    const mixed = /[a-z]/.test(text) && /[A-Z]/.test(text);
    if ((link && onTopic) || (mixed && name.kind !== "hint" && !/^[a-z]{2,8}_/.test(text)))
      return !isStandIn(text);
  }
  if (!link || !onTopic || name.kind === "hint") return false;
  const place = { name: name.text, kind: name.kind };
  if (name.kind === "token")
    return isGenerated(text, 10) && /\d/.test(text) && isSecret(text, { ...place, form: "inline" });
  if (value.quoted && (looksChosen(text) || name.kind === "password")) {
    const isName = /^[\w.$]*(?:[a-z][A-Z]|[_.(])[A-Za-z_.()]*$|^--?[a-z]/.test(text);
    return (
      !isName &&
      (link !== "next" || looksChosen(text) || text.includes(" ")) &&
      isSecret(text, { ...place, form: "quoted" })
    );
  }
  if (/^\d{4,5}$/.test(text)) return /pin|passcode|密码/i.test(name.text) && link !== "next";
  if (name.kind === "secret" && /^[a-z]+(?:[-_][a-z]+)*[-_]v?\d+$/.test(text)) return false;
  return (
    isSecret(text, { ...place, form: "inline" }) &&
    (looksChosen(text) || isGenerated(text) || (link !== "next" && text.split("-").length > 3))
  );
}

/** A plain word, or several, that end the clause "the password is …". */
function toldInWords(text: string, value: Value, name: Name, said: string): Span | undefined {
  if (name.kind !== "password" || value.quoted || /s$|^pin$|^pwd?$/i.test(name.text.replace(/pass$/, "")))
    return undefined;
  const place = { name: name.text, kind: name.kind, form: "line" } as const;
  const words = withFollowingWords(text, value);
  if (words && isSecret(words.text, place)) return words;
  const endsClause = matchAt(
    /$|[.,;)](?:\s|$)|\r?\n(?![a-z])|[，。；]| (?:for now|on|until|and) /y,
    text,
    value.end,
  );
  const stated =
    /(?:^| )(?:is|was|(?:set|changed|reset|defaults) to|[\u2e80-\u9fff]*[是为成])(?: now| still| just)?$/.test(
      said,
    );
  return endsClause && stated && /^[a-z]{4,40}$/.test(value.text) && isSecret(value.text, place)
    ? value
    : undefined;
}

function advance(sentence: Sentence, word: string, first: boolean): void {
  if (word >= "\u2e80" && word < "\ua000" && word !== "、") {
    if (CHINESE_SUBJECT.test(word)) sentence.onTopic = false;
    sentence.link = CHINESE_LINK.test(word)
      ? /[是为為]$/.test(word)
        ? "is"
        : "to"
      : word === "从" || word === "由"
        ? "to"
        : undefined;
    return;
  }
  if (changesSubject(word) || (first && !isLink(word) && !continuesName(word))) sentence.onTopic = false;
  if (isLink(word)) sentence.link = /^(?:to|[-(（—–/])$/.test(word) ? "to" : "is";
  else if (first && (word === "from" || word === "of")) sentence.link = "to";
  else if (!isFiller(word) || (first && word === ",")) sentence.link = undefined;
}

/** Where the sentence goes on after the name, unless the name is part of a path, an expression or an attribute. */
function startOfSentence(text: string, name: Name): number | undefined {
  const closing = matchAt(
    /(?:`|\*\*|”|["'](?= (?:is|was|to) | ?[是为]))?(?![!-(*+/;-@[-~])/y,
    text,
    name.end,
  );
  return closing && text[name.start - 1] !== "$" ? endOf(closing) : undefined;
}

/** The start of the next word. A sentence runs on over a line break only as wrapped prose does, or after a colon. */
function nextWord(text: string, at: number, said: string): number {
  const wraps = /(?:^| [a-z]+,?)$/.test(said.slice(-24)) ? WRAP : /[:：]$/.test(said) ? BELOW : GAP;
  return endOf(matchAt(wraps, text, at) ?? (matchAt(GAP, text, at) as RegExpExecArray));
}

function findAfter(text: string, name: Name): Span[] {
  const spans: Span[] = [];
  const isWord = /^[A-Za-z]?[a-z]*$|^[A-Z_]+$|\s|[^ -~]/.test(name.text);
  const sentence: Sentence = { link: "next", onTopic: true };
  let at = startOfSentence(text, name) ?? text.length + REACH;
  let said = "";
  while (at < name.end + REACH) {
    at = nextWord(text, at, said);
    const sign = matchAt(SIGN, text, at)?.[0];
    const value = sign ? undefined : readValue(text, at);
    if (value && (value.next === at || (!value.quoted && isCode(text, value)))) break;
    const counts = value && (isWord || said !== "" || isGenerated(value.text));
    const told = counts ? toldAt(text, value, name, sentence, said) : undefined;
    const word = sign ?? value?.text.toLowerCase() ?? "";
    if (told) spans.push({ start: told.start, end: told.end });
    at = Math.max(value?.next ?? at + word.length, told?.end ?? 0);
    const hidden = told !== undefined || word === "[redacted]";
    if (hidden && !matchAt(SECOND_VALUE, text, at)) break;
    advance(sentence, word, said === "" && !hidden);
    if (hidden) sentence.link = "to";
    said += ` ${hidden ? "it" : word}`;
  }
  return spans;
}

function toldAt(text: string, value: Value, name: Name, sentence: Sentence, said: string): Span | undefined {
  if (isTold(value, name, sentence)) return wholeOf(text, value);
  return sentence.link && sentence.onTopic ? toldInWords(text, value, name, said) : undefined;
}

/** An attribute, an assignment or a bracket: where one of these comes, the sentence is over, if it ever was one. */
function isCode(text: string, value: Value): boolean {
  if (value.text === MARK) return false;
  return (
    (/^[@:]?[A-Za-z_][\w.:-]*=(?:["'{$]|[\w-]*$(?<!=))|^[[{]|^#[\da-f]{3,8}$/.test(value.text) &&
      !isGenerated(value.text, 24)) ||
    (value.text.endsWith("=") && /["']/.test(text.charAt(value.end)) && !isGenerated(value.text))
  );
}

/** "Use hunter2 as the password", "hunter2 is the admin password", 用 hunter2 作为密码. */
function findBefore(text: string, name: Name): Span[] {
  const before = lineBefore(text, name.start, 140);
  const link =
    /(?: (?:as|is|was|for) (?:the|a|an|our|my|its|their)(?: [\w-]{1,20}){0,3} | as | ?(?:作为|当作|就?是)[\u2e80-\u9fff]{0,8} ?)$/.exec(
      before,
    );
  const word = link && /[!-~]+$/.exec(before.slice(Math.max(0, link.index - 100), link.index));
  if (!link || !word) return [];
  if (!matchAt(/$|[^\w ]|\s(?:for|on|in|of|to|when|until|and|we|now|while|here)\b/y, text, name.end))
    return [];
  const value = readValue(text, name.start - before.length + link.index - word[0].length);
  const plain = !looksChosen(value.text) && !isGenerated(value.text);
  if (plain || (link[0].startsWith(" for") && isHex(value.text))) return [];
  return isTold(value, name, { link: "to", onTopic: true }) ? [wholeOf(text, value)] : [];
}

/** Secrets that a sentence tells, in English or Chinese. */
export function findInProse(text: string, name: Name): Span[] {
  // Most sentences about keys and tokens have nothing in them that could be one.
  const near = text.slice(Math.max(0, name.start - 140), name.end + REACH + 20);
  if (name.kind !== "password" && !/\d[^\s\d]{0,30}\d|[a-z]\d|\d[a-z]|[A-Za-z]{20}/i.test(near)) return [];
  return [...findBefore(text, name), ...findAfter(text, name)];
}
