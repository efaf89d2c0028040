/**
 * Words that may bring a reason, and the lower-case phrase in which they do (any, if there is none). One
 * pattern for all would take milliseconds to compile; this way a commit pays only for the words it has.
 */
type Cue = readonly [words: string, phrase?: RegExp];

/** These all but always bring a reason. */
const STATED: readonly Cue[] = [
  ["because workaround workarounds intentional intentionally deliberate deliberately rationale tradeoff"],
  ["around", /\bwork(?:s|ed|ing)?[- ]around/],
  ["purpose", /\bon purpose|^the purpose of (?:this|doing)\b/],
  ["why", /(?:that's|that is|this is|which is) why|\bwhy:/],
  ["reason", /\bthe reason (?:is|for|we|why)\b|^reason:|\bfor (?:this|that) reason/],
  ["reasons", /\bfor (?:\w+ ){1,2}reasons/],
];

/** These bring a reason even in a text whose job is to describe, such as a manual. */
const FIRM: readonly Cue[] = [
  [
    "since",
    /(?<!\b(?:time|elapsed|passed|seconds|ever) )\bsince (?!v?\d|(?:the )?(?:last|start|beginning|epoch)\b|then\b|long\b|version\b|\S+ v?\d[\d.x]*(?:[,)]|\.?$))/,
  ],
  [
    "as",
    /(?<!such|same|long|soon|well|far) as (?:it|they|we|this|there|that|these|(?:the|some|most) \w+)(?:'\w+| (?:is|are|was|were|ha[sv]|can|may|might|w[io]|could|do|only|need|requir|caus|break))/,
  ],
  ["as", /, as (?:it|they|we|this) (?!\w+ (?:out|up)\b)\w+ \S+ \S/],
  ["due", /\bdue to\b/],
  // Not "true if …, otherwise false", nor the "Otherwise" that opens an else branch.
  ["otherwise", /\b(?:would|could|might|will) otherwise|otherwise,? (?:\S+ ){0,8}(?:would|could|might)\b/],
  ["without", /(?:^|\b(?:so|as|but) )without (?:this|it|that|them|these)\b/],
  ["without", /^without \w+ing [^,]{1,120}, /],
  ["avoid avoids prevent prevents mitigate mitigates", /\b(?:to|this|which) (?:avoid|prevent|mitigate)/],
  ["so", /\bso (?:that )?(?:\S+ ){1,5}(?:(?:does|do|wo|ca|is|are)n't|(?:does|do|will) not|cannot|never)\b/],
  [
    "compat compatibility consistency performance",
    /\b(?:for|to (?:keep|maintain|preserve|improve)) (?:\w+[- ]){0,2}(?:compat|consistency|performance)/,
  ],
  [
    "would could",
    /\b(?:would|could) (?:\w+ )?(?:break|cause|fail|crash|leak|hang|deadlock|overflow|race|corrupt|lose|lead to|result in)\b/,
  ],
  [
    "rfc spec specs specification standard pep whatwg posix",
    /\b(?:per|according to|(?:required|mandated|forbidden|recommended) by|compl(?:y|ies|ying|iant|iance) with|conforms? (?:to|with)) (?:\S+ ){0,2}(?:rfc|spec|standard|pep|whatwg|posix)|\b(?:rfc|spec|specification|standard|pep|whatwg|posix)\b.{0,40}\b(?:says|states|requires|mandates|forbids|demands|recommends|allows|disallows)\b/,
  ],
];

/** These tell of a fault that is past, and so of the cause of a fix. */
const PAST_FAULT: readonly Cue[] = [
  [
    "previously formerly",
    /^(?:previously|formerly)\b|\bpreviously,|\bwould previously\b|\bpreviously (?:\S+ )?(?:only|would|could|caused|failed|raised|threw)\b/,
  ],
  ["before", /\bbefore (?:this|the) (?:fix|change|patch|commit)/],
  [
    "used",
    /(?:\b(?:this|it|we|they) used to|(?<!\b(?:is|are|be|was|were|only|not))\bused to (?:crash|hang|fail|leak|break|panic|deadlock|swallow|lose|silently|incorrectly))\b/,
  ],
  [
    "caused causing",
    /\bcaus(?:ed|ing) (?!by\b)\S|\b(?:was|were|bug|error|crash|issue|regression|leak) caused by/,
  ],
  ["led resulted", /\b(?:led to|resulted in)\b/],
  [
    "accidentally mistakenly erroneously inadvertently wrongly incorrectly",
    /\b(?:was|were) (?:being )?\w+ly \w/,
  ],
  ["regression", /\bregression(?: test)?(?: for \S+)?: (?:\S+ ){4}/],
  // Not the label in "BUG #12: …", nor "a bug when searching", which tells where a fault shows and not what it is.
  [
    "bug issue regression problem",
    /\b(?:bug|issue|regression|problem) (?:\S*[^\s:] ){0,4}(?:where|that|which|whereby)\b/,
  ],
];

/** These say what something is for, which is a reason in a docstring too. */
const PURPOSE: readonly Cue[] = [
  ["such", /\bsuch that (?:\S+ ){1,6}(?:can|cannot|can't|won't|never)\b/],
  ["order", /\bin order (?:to|for|not)\b/],
  [
    "ensuring allowing making enabling reducing improving",
    /, (?:ensuring|allowing|making|enabling|reducing|improving) /,
  ],
  [
    "speed safety security simplicity clarity efficiency portability convenience better easy easier faster improved reduced",
    /\bfor (?:speed|safety|security|simplicity|clarity|efficiency|portability|convenience|better|easy|easier|faster|improved|reduced)\b/,
  ],
];

/** These bring a reason in a comment on the code, or in a changelog. */
const IMPLIED: readonly Cue[] = [
  ["therefore hence thus thereby lest"],
  [
    "so",
    /(?:[,;—–-] so |^so |\bso (?:that|we|it|its|they|the|this|there|you|an?|no|as|do|let|use|skip|users?)\b)(?<!(?:if|do|and) so \w{0,5})(?!far|on\b)/,
  ],
  [
    "so",
    /\bso (?!far|on\b|many|much)(?:\S+ ){0,4}(?:can|is|are|do(?:es)?|will|stays?|gets?|ha(?:s|ve)|works?)\b/,
  ],
  ["so", /\w(?<!\b(?:if|do|does|doing|and|or|is|are|not)) so (?!far|on\b|many|much|\w+ly )\w+s \w+ \S/],
  [
    "as",
    /(?<!such|same|long|soon|well|far) as (?!an? |if |of )\S+ (?:(?:does|do|is|are|ca|wo)n't|(?:does|do|is|are) not|cannot|may|might|could|requires?)\b/,
  ],
  [
    "as",
    /, as (?:the|an?|our|some|most) (?!result|\S+ of )(?:\S+ ){1,3}(?:\w+ed|let|can|could|may|might|will|would) \S/,
  ],
  ["means way", /, which means \S+ \S+ \S|(?:^|[,;] )(?:this|that) way,? (?:we|the|it|they|an?|\w+s) /],
  ["let better", /, to let \S+ \S|\bto better \w+ \S/],
  [
    "speed speeds fixes fix match",
    /^this (?:should |will |also )?(?:speeds? up|fix(?:es)? (?!#|\S+$))|\b(?:changed|renamed|updated) (?:\S+ ){0,4}to match\b/,
  ],
  [
    "otherwise",
    /otherwise,? (?:\S+ ){0,8}(?:will|may|can|won't)\b|^(?!if |when ).{8,}[,;(—-] ?otherwise,? (?:it|the|we|they|\w+s)\b/,
  ],
  ["else", /\bor else\b|, else (?:an?|the|it|we|they) (?:\S+ ){3}/],
  ["would", /\w would(?! (?:be (?:nice|good|better|great)|like))/],
  ["avoid avoids avoiding prevent prevents preventing", /(?:^|\b(?:that|and) |[,:;(] ?)(?:avoid|prevent)/],
  [
    "ensure guarantee preserve reduce keep make allow support save speed protect guard stay maintain improve be give free align simplify minimize",
    /(?<!\b(?:needs?|ha(?:ve|s)|wants?|how|whether|what|way|ways|option|unable|able|fail(?:s|ed)?|\w+s(?= to keep))) to (?:ensure|guarantee|preserve|reduce|keep|make (?:sure|it)|allow|support|save|speed up|protect|guard|stay|maintain|improve|be (?:safe|compatible|consistent)|give|free up|align with|simplify|minimize)\b/,
  ],
  [
    "ensures guarantees keeps lets allows enables makes helps reduces improves simplifies preserves saves",
    /\b(?:this|which) (?:\w+ly |also )?(?:ensures|guarantees|keeps|lets|allows|enables|makes|helps|reduces|improves|simplifies|preserves|saves)|\bthat (?:ensures|guarantees|keeps|lets)/,
  ],
  [
    "attack attacks exploit exploited abused poisoning spoofing smuggling injection traversal dos xss csrf",
    /\b(?:could|can|may|might) (?:be (?:used|exploited|abused)|allow|enable)\b/,
  ],
  ["leading resulting", /, (?:leading to|resulting in) /],
  ["needed necessary required", /(?:needed|necessary|required) (?:for|by|to)\b/],
  [
    "may might can will",
    /\b(?:may|might|can|will) (?:\w+ )?(?:break|cause|fail|crash|leak|hang|deadlock|overflow|race|corrupt|lose|lead to|result in)\b/,
  ],
  ["support", /(?:n't|not) (?:yet )?support\b/],
  [
    "supported available exist work",
    /(?:n't|\bnot) (?:yet |always )?(?:be )?(?:supported|available|exist|work) (?:in|on|by|until|before|with|under)\b/,
  ],
];

/** These name a constraint or an ill effect without tying it to what is done. */
const HINTED: readonly Cue[] = [
  [
    "may might could",
    /\b(?:may|might|could) (?:not|still|already|also|contain|have|point|change|be (?:\w+ed|\w+ing|called|null|undefined|empty|outside))\b/,
  ],
  ["guaranteed safe unsafe", /\bnot (?:guaranteed|(?:thread.)?safe)|\b(?:is|are|it's) (?:un)?safe\b/],
  ["causes breaks", /\w (?:causes|breaks) \w/],
  ["results leads", /\b(?:results in|leads to)\b/],
  ["expects requires rejects throws", /^(?!(?:it|this) )\S+(?: \S+){0,3} (?:expects|requires|rejects) \w/],
  ["already handled", /^(?!if |when |check )(?:\S+ ){1,6}(?:is|are) (?:already )?handled (?:by|in)\b/],
  ["life eol unmaintained", /\b(?:is|are|reached|now) (?:its |their )?(?:end.of.life|eol|unmaintained)\b/],
  ["but", /\bbut we\b/],
  ["case", /\bin case (?!of\b)/],
  ["bug limitation quirk", /\b(?:bug|limitation|quirk) (?:in|of|with)\b/],
  ["attack attacks attacker attackers malicious vulnerable"],
  ["than", /\b(?:more|less) \w+ (?:and \w+ )?than\b|\b(?:fast|slow|cheap|saf|simpl|easi)er than\b/],
  [
    "matches matching mirrors mirroring mimics",
    /(?:^(?:this )?|[,;(] ?|which )(?:match(?:es|ing) (?:the (?:\w+ )?(?:behaviou?r|spec)|what|how)|mirror|mimic)|, matching /,
  ],
  ["consistent parity line", /(?:,|\bis|\bfor) (?:consistent|parity|in line) with\b/],
  [
    "faster slower cheaper expensive efficient safer",
    /\b(?:is|are|it's) (?:\w+ ){0,2}(?:faster|slower|cheaper|expensive|efficient|safer)\b/,
  ],
  [
    "some older old",
    /^(?:some|older|old) (?:\S+ ){1,4}(?:do(?:es)?(?:n't| not)|may|can't|cannot|only|still|send|return|use|have)\b/,
  ],
  ["need needs", /\bwe (?:\w+ )?need (?:this|to .{3,80} (?:before|first|for|to)\b)|\bstill needs?\b/],
];

/** In a comment, what something may do or does not do is a constraint, and "to …" a purpose. In a changelog they are the change. */
const CONSTRAINT: readonly Cue[] = [
  ["unfortunately sadly annoyingly apparently hack"],
  ["reason", /\bfor some reason\b/],
  ["can cannot don", /\bwe (?:can't|cannot|(?:don't|do not) (?:want|need|know|care)) \S+ \S+ \S/],
  ["important crucial essential", /\b(?:it's|is) (?:\w+ )?(?:important|crucial|essential) (?:that|to|for)\b/],
  ["before after", /\b(?:ha(?:s|ve) to|must|needs? to) (?:happen|come|run|be \w+) (?:before|after) \S/],
  // An order, and then a statement about its object: "Box the future, it is too large".
  [
    "it they",
    /^(?!(?:if|when|on|in|for|once|after|before|while|otherwise|here|now)\b)\S+ [^,]{4,80}, (?:it|they)(?:'s|'re| is| are| has| have| can| will| needs?) \S/,
  ],
  // What a platform does is never the code's own doing.
  [
    "windows macos linux freebsd android ios safari firefox chrome browsers pypy cpython msvc gcc clang glibc musl openssl",
    /^(?:on )?(?:windows|macos|linux|freebsd|android|ios|safari|firefox|chrome|browsers|pypy|cpython|msvc|gcc|clang|glibc|musl|openssl)(?: [\d.]+)?(?:, (?!we )\S+)? (?:\w+ly )?\w+s (?:\S+ ){2}/,
  ],
  ["may might", /^(?!if |when |check )\S.{0,200} (?:may|might) (?!be\b)\w+ \S+ \S/],
  [
    "break convert let match force stop fix enable restore mimic emulate satisfy silence trigger limit detect",
    /^\S+ \S+.{0,200}(?<!\b(?:needs?|ha(?:ve|s)|wants?|how|whether|ways?|(?:un)?able|fail(?:s|ed)?|tr(?:y|ies|ying)|attempt|used|is|not)) to (?:break|convert|let|match|force|stop|fix|enable|restore|mimic|emulate|satisfy|silence|trigger|limit|detect) \S+ \S/,
  ],
  [
    "not cannot doesn isn aren won can don never",
    /^(?!(?:if|when|check|skip|ignore|only|do|don't|make|ensure|should|this|it|we|no)\b)(?:(?!(?:if|when|that|which|whether|where) )\S+ ){1,8}(?:(?:does|do|is|are|will) (?:not|never)|cannot|(?:does|do|is|are|wo|ca)n't) \S+ \S/,
  ],
];

/** What a feature is for, which its documentation may be alone in telling. */
const USE: readonly Cue[] = [
  [
    "exists needed necessary",
    /^(?:this|it) (?:\w+ )?(?:(?:only )?exists|is (?:only )?(?:needed|necessary)) (?:only )?(?:so|to|for)\b/,
  ],
  [
    "allows enables lets makes",
    /^(?:for example, )?this (?:\w+ )?(?:allows|enables|lets|makes it (?:possible|easier))\b/,
  ],
  ["useful helpful", /(?:^|, |\b(?:is|be) )(?:\w+ly )?(?:use|help)ful (?:when|for|if|to|in)\b/],
  ["provides gives offers", /\b(?:provides|gives|offers) (?:an? )?(?:better|faster|clearer|safer|simpler)\b/],
  ["matches mirrors", /^this (?:matches|mirrors) (?:the (?:\w+ )?(?:behaviou?r|approach)|what|how)\b/],
  ["efficient secure", /\b(?:is|are) (?:\w+ ){0,3}more (?:\w+ and )?(?:efficient|secure)\b/],
  ["optimize improve speed", /\w to (?:optimize|improve|speed up) \w/],
];

const HARMS =
  "crash crashes crashing crashed hang hangs hanging leak leaks leaking leaked deadlock deadlocks segfault segfaults panic panics overflow overflows corrupt corrupted corruption race infinite traversal injection pollution bypass redos";
/** Words that are ill effects after "no longer" or "not", and elsewhere may be what is meant to happen. */
const MISHAPS =
  "throw throws raise raises fail fails error errors break breaks lose loses swallow swallows truncate truncates " +
  "clobber clobbers overwrite overwrites freeze freezes stall stalls";

/** A changelog item with one of these tells what went wrong, and not only what was changed. */
const SYMPTOM: readonly Cue[] = [
  // Alone, these may name a feature, such as a layer that catches panics.
  [HARMS, /^(?!(?:add|implement|support|introduce|new)\w* )|\b(?:not|no|without|prevent|avoid)/],
  ["cycle", /^fix.* reference cycle/],
  [
    "longer",
    /\bno longer (?:\w+ )?(?:fails?|raises?|throws?|causes?|breaks?|errors?|los[et]s?|swallow|ignore|drop|block|silently)/,
  ],
  // What a fix "no longer" does is the fault, whatever its verb.
  ["longer", /^fix.*\bno longer \w+ \S/],
  ["not", /\b(?:does|do|will) not (?:fail|cause|break)\b/],
  ["incorrectly wrongly erroneously mistakenly accidentally unexpectedly spuriously endlessly needlessly"],
  ["instead", /\binstead of (?:silently \w+|(?:\w+ly )?(?:crash|hang|fail|leak|rais|throw|panick))ing\b/],
  ["occurring happening", /^fix.* (?:occurr|happen)ing\b/],
  // The fault has a verb of its own: "Fixed the client sending two bodies", but not "Fixed error handling in the client".
  [
    "fix fixed fixes",
    /^fix(?:e[sd])? (?:(?!(?:by|when|if|while|to|and|&) )[^\s,]+ ){1,12}(?<!\b(?:an?|the|of|in|for|on|with|from|some|after|before) )(?!(?:string|\w*thing|during|missing|using|containing|including|involving|starting|warning|parsing|encoding|logging|routing|setting|trailing|leading|handling|existing) )\w{2,}ing (?!(?:of|in|for|to|when|if|and|functionality|behaviou?r|bug|issue|logic|support|errors?)\b)\S/,
  ],
  [
    "fix fixed fixes",
    /^fix(?:e[sd])? (?:an? )?(?:\w+ )?(?:exception|\w+error|spurious|stale|duplicate|flaky|quadratic|excessive|false (?:positive|negative)s?) (?!messages?|handling)(?:\S+ ){2}/,
  ],
  [
    "fix fixed fixes",
    /\bfix(?:e[sd])? .{0,80}(?:(?:error|exception|failure|warning)s? (?!messages?\b)(?:\S+ ){0,4}(?:when|if|while|without|on|after)\b|\b(?:not|being|failing|raising|throwing) \w|\b(?:would|could|was|were)\b)/,
  ],
];

/** A test's name or comment with one of these tells what the test guards against. */
const GUARDED: readonly Cue[] = [
  [HARMS, /\b(?:not|no|never|without|prevents?|avoids?)\b|n't/],
  [
    MISHAPS,
    /(?:\bnot|n't|\bno longer) (?:throw|raise|fail|error|break|lose|swallow|truncate|clobber|overwrite|freeze|stall)s? (?:\S+ ){0,3}(?:when|if|after|while)\b/,
  ],
  ["repro reproduces reproduction", /^repro\w*(?: for| of)?:? (?:\S+ ){4}/],
];

export const CUES = { STATED, FIRM, PAST_FAULT, PURPOSE, IMPLIED, HINTED, CONSTRAINT, USE, SYMPTOM, GUARDED };
export type Tier = keyof typeof CUES;

export const STATED_IN_CHINESE = "因为 因為 由于 由於 原因是 故意 之所以";
export const IMPLIED_IN_CHINESE =
  "为了 為了 避免 防止 以免 以防 以便 不然 所以 因此 导致 導致 否则会 否則會 否则可能 否则无法 否则就 以确保 以保证 以兼容 不支持";
