import { wordSet } from "../scan.ts";

/** What the words between a name and a value have said so far. */
export interface Sentence {
  /** `is` after a form of "to be" or a colon, `to` after weaker links, `next` right after the name. */
  link: "is" | "to" | "next" | undefined;
  /** Whether the words are about the secret itself, and not its "field", "hash" or "parser". */
  onTopic: boolean;
  /** The words, in lower case, each after a space. */
  said: string;
  /** Whether a secret has been told already, so that only another value of it may follow. */
  again?: boolean;
}

export const SENTENCE_START: Sentence = { link: "next", onTopic: true, said: "" };

const isStrongLink = wordSet(
  "is ist lautet est es 's ’s was are were be been becomes became remains stays equals reads now : = ： ＝ → -> =>",
);
const isWeakLink = wordSet("to like ( （ — – - /");
/** These may stand between a link and the value. */
const isFiller =
  wordSet(`still just currently simply literally actually always temporarily also set back e.g like
  all both hardcoded hard-coded left as either probably apparently really indeed , ，`);
/** What may follow the name in a sentence about the secret itself. */
export const continuesName =
  wordSet(`for of on in at from with between behind used we i you they he she that which has have had will should
  must would got gets changed reset rotated updated set switched defaults default value here there below above
  temporarily currently still and or it as itself the everyone remained stayed , ， ) ）`);
/** After one of these, a value is an id, a digest or a setting. */
const changesSubject =
  wordSet(`commit commits sha sha1 sha256 sha-256 md5 hash hashed hashes hashing digest checksum
  fingerprint revision rev revert reverts reverted see cf introduced merged ticket renamed field variable algorithm length`);
/** These do too, unless they tell whose password it is: "the password for the user named bob". */
const labels = wordSet("id ids uuid tag named called");
/** What may lead to a second value: "…, and the new one is". */
const leadsToAnother = wordSet(
  "the its it new old other current previous one value for on in staging prod production dev",
);
/** "The password is sent to …" names a destination. "The password for the read replica" does not. */
const movesSecret =
  wordSet(`moved stored saved kept read loaded passed sent written encoded encrypted limited added
  copied forwarded bound tied related due scoped mapped converted migrated`);

const CHINESE_LINK = /(?:[是为為成到即用]|如下|改|设置|默认|填写?|输入)了?$|^[从由]$/;
const CHINESE_SUBJECT =
  /长度|算法|加密|哈希|散列|摘要|指纹|字段|格式|规则|强度|策略|有效期|过期|类型|名称|文件|路径|方式|页|接口|错误|校验|提交|版本|变量|参数|编码|存储|存放|保存|前缀|模式|逻辑|功能|模块|组件|公钥|次数|时间|问题|编号|框|端口|迁移|升级/;

function linkAfter({ link, said }: Sentence, word: string): Sentence["link"] {
  if (
    isStrongLink(word) ||
    (/ (?:is|was|to) the$/.test(said) && /^(?:string|value|word|literal)$/.test(word))
  )
    return "is";
  if (isWeakLink(word) || (said === "" && (word === "from" || word === "of"))) return "to";
  if (said === "" && word === "value") return link;
  return isFiller(word) && !(said === "" && word === ",") ? link : undefined;
}

/** The sentence with one more English word, sign or run of Chinese. */
export function withWord(sentence: Sentence, word: string): Sentence {
  const said = `${sentence.said} ${word}`;
  if (word >= "\u3400" && word < "\ua000") {
    const link = CHINESE_LINK.test(word) ? (/[是为為]$/.test(word) ? "is" : "to") : undefined;
    return { link, onTopic: sentence.onTopic && !CHINESE_SUBJECT.test(word), said };
  }
  const links = isStrongLink(word) || isWeakLink(word);
  const leaves =
    (/^(?: ['’]s)?$/.test(sentence.said) &&
      !links &&
      !continuesName(word) &&
      !(sentence.said && isFiller(word))) ||
    changesSubject(word) ||
    (labels(word) && !/^ for .*(?:user|account|role|tenant)$/.test(sentence.said)) ||
    (sentence.link === "is" && movesSecret(word)) ||
    (sentence.again && !links && !isFiller(word) && !leadsToAnother(word));
  return { ...sentence, link: linkAfter(sentence, word), onTopic: sentence.onTopic && !leaves, said };
}
