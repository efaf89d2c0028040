import { anyPhrase } from "./phrases.ts";

/** A lack, a harm, a need or a purpose. Without one, a context only describes the code or the change. */
const namesMotive = anyPhrase(
  "(because|since|so|but|however|otherwise|instead|without|not|no|never|neither|only|cannot|currently|too|*n't)",
  "(need|needs|needed|must|require|requires|required|requiring|cause|causes|caused|causing|leads to|leading to)",
  "(fail*|bug|bugs|broke|broken|break|breaks|crash*|error|errors|problem|problems|wrong*|incorrect*|inconsisten*)",
  "(misses|missing|lack|lacks|lose|loses|lost|leak*|slow*|stale|outdated|duplicat*|confus*|fragile|hard to)",
  "diverged (significantly|substantially|considerably|heavily|badly)",
  "(avoid*|prevent*|silently|unnecessar*|redundant|unused)",
  "(不|没|无|未|因为|由于|导致|为了|以便|避免|防止|需要|但|失败|错误|问题|缺少|丢失|重复|太|慢)",
);
const namesPurpose = anyPhrase(
  "(because|so that|to keep|instead of|rather than|avoid*|prevent*|因为|为了|以便|避免|防止)",
);
const namesHarm = anyPhrase(
  "(fail*|crash*|panic*|broke|leak*|lost|wrong*|incorrect*|silently|caused|causing|失败|导致|丢失)",
);

const withoutCode = (text: string): string => text.replace(/`[^`]*`/g, "");

export const givesMotive = (text: string): boolean => namesMotive(withoutCode(text));
export const givesPurpose = (text: string): boolean => namesPurpose(withoutCode(text));
export const tellsOfHarm = (text: string): boolean => namesHarm(withoutCode(text));

/** Says that there is no fault, is unsure of it, owns up to a slip made on the way, or tells of the repair under the fault's label. */
const deniesDiagnosis = anyPhrase(
  "^(none|n/a|not a|not an|not yet|unknown|unclear|maybe|perhaps|possibly|probably|likely)",
  "^no (issue|problem|bug)(s|)",
  "^(fixed|added|updated|changed|removed)",
  "i (think|suspect|guess|believe|introduced|broke|forgot|accidentally|tried)",
  "(it|this|cause|problem|issue) (might|may|could) be",
  "pre(-|)existing*",
  "unrelated to (this|my|our|the) (change|pr|work)*",
  "my (test|edit|change|mistake)*",
  "^(无|暂无|未知|可能|也许|已修复)",
);
const TELLS_OF_REPAIR = /^`?[\w.()]+`? now \w+s\b/;

export const isDiagnosis = (text: string): boolean =>
  !deniesDiagnosis(text) && !(text.includes(" now ") && TELLS_OF_REPAIR.test(text));
