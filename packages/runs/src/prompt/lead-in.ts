const MAX_LENGTH = 120;
const GREETING = "(?:(?:sure|certainly|of course)[,.!] )?";
const HERE_IS = "(?:here is|here['’]s|here are|below is)";
const WHAT =
  "(?:json(?: object| output| reply| response)?|answer|reply|response|results?|review|analysis|assessment|findings|commit message)";
const FORM = "(?:,? (?:in|as) (?:a |the requested )?json(?: format| object)?)?(?:,? as requested)?";
const ENGLISH = `${GREETING}${HERE_IS} (?:the|my) (?:requested |final )?${WHAT}${FORM}`;
const CHINESE = "(?:以下|下面)是(?:我的)? ?(?:json ?(?:格式的)?)?(?:结果|回复|分析|评审结果)?";
const LEAD_IN = new RegExp(`^(?:${ENGLISH}|${CHINESE})[:.：。]?$`, "i");

/**
 * Whether these words only hand over an answer, as "Here is my review:" does. The wordings are a closed list, since no
 * list of doubtful words could catch each condition, example or verdict.
 */
export function isLeadIn(text: string): boolean {
  return text.length <= MAX_LENGTH && LEAD_IN.test(text.trim());
}
