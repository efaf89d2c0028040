/** A lack, a harm, a need or a purpose. Without one, a context only describes the code or the change. */
const MOTIVE =
  /\b(?:because|since|so|but|however|otherwise|instead|without|not|no|never|only|cannot|currently|too|need(?:s|ed)?|must|requir(?:es?|ed|ing)|caus(?:es?|ed|ing)|lead(?:s|ing) to|fail\w*|bugs?|broken?|breaks?|crash\w*|errors?|problems?|wrong\w*|incorrect\w*|inconsisten\w+|miss(?:es|ing)|lacks?|los[et]s?|leak\w*|slow\w*|stale|outdated|diverged \w+ly|duplicat\w+|confus\w+|fragile|hard to|avoid\w*|prevent\w*|silently|unnecessar\w+|redundant|unused)\b|n['’]t\b|[不没无未]|因为|由于|导致|为了|以便|避免|防止|需要|但|失败|错误|问题|缺少|丢失|重复|太|慢/i;

export const givesMotive = (text: string): boolean => MOTIVE.test(text.replace(/`[^`]*`/g, ""));

/** Says that there is no fault, is unsure of it, owns up to a slip made on the way, or tells of the repair under the fault's label. */
const NO_DIAGNOSIS =
  /^(?:none|n\/a|no (?:issues?|problems?|bugs?)|not (?:a|an|yet)|unknown|unclear|maybe|perhaps|possibly|probably|likely|fixed|added|updated|changed|removed)\b|^`?[\w.()]+`? now \w+s\b|\b(?:I (?:think|suspect|guess|believe|introduced|broke|forgot|accidentally|tried)|(?:it|this|cause|problem|issue) (?:might|may|could) be|pre-?existing|unrelated to (?:this|my|our|the) (?:change|PR|work)|my (?:test|edit|change|mistake))|^(?:无|暂无|未知|可能|也许|已修复)/i;

export const isDiagnosis = (text: string): boolean => !NO_DIAGNOSIS.test(text);
