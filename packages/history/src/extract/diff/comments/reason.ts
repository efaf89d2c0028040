/** Words that all but always bring a reason. They alone count in API documentation. */
const STATED =
  /\b(?:because|work[- ]?arounds?|works? around|on purpose|intentional(?:ly)?|deliberate(?:ly)?|rationale|trade-?off|(?:the|this|that) (?:is (?:the reason|why)|reason (?:is|for|we|why))|that's why|for (?:\w+ ){1,2}reasons)\b|\b(?:why|reason):|因为|因為|由于|由於|原因是|故意|之所以/i;

/** Words that bring a reason in a comment on the code. */
const IMPLIED = new RegExp(
  [
    "\\b(?:so that|in order (?:to|for|not)|due to|otherwise|or else|therefore|hence|thus|lest|rather than|instead of)\\b",
    "\\bsince (?!v?\\d|(?:the )?(?:last|start|beginning|epoch)\\b|then\\b|version\\b)",
    "[,;—–-] so\\b(?! far| on)",
    "\\bso (?:we|it|its|they|the|this|there|you|a|an|no|as|don't|do|let's|\\S+ (?:can|can't|cannot|is|are|do|does|don't|doesn't|won't|will|stays?|gets?))\\b",
    "\\b(?:as|given(?: that)?) (?:it|they|we|this|there|these|that)(?:'\\w+| (?:is|are|was|were|has|have|can|can't|cannot|may|might|will|won't|would|could|do|does|don't|doesn't|only|already|need|needs|requires?|causes?|breaks?))\\b",
    "\\bto (?:avoid|prevent|ensure|guarantee|preserve|reduce|keep|make sure|allow|support|save|speed up|protect|guard|stay|minimi[sz]e|maintain|improve|work with)\\b",
    "\\b(?:this|which|that) (?:avoids|prevents|ensures|guarantees|keeps|lets|allows|is (?:needed|necessary|required|safe))\\b",
    "\\b(?:needed|necessary|required) (?:for|by|to)\\b",
    "\\bfor (?:backwards?[- ])?(?:compat(?:ibility)?|performance|speed|safety|security|consistency)\\b",
    "\\b(?:would|could|may|might|can|will) (?:\\w+ )?(?:break|cause|fail|crash|leak|hang|deadlock|overflow|race|corrupt|lose|lead to)\\b",
    "为了|為了|避免|防止|以免|以防|以便|否则|否則|不然|所以|因此|导致|導致|而不是|而非|确保|確保|保证|兼容",
  ].join("|"),
  "i",
);

/** "Returns true if …, otherwise false" tells what, not why. So does an "Otherwise" that opens an else branch. */
const DESCRIBES =
  /^(?:returns?|whether|true|false|checks? (?:if|whether))\b|^otherwise\b(?!.*\b(?:would|will|could|might|may|can|won't)\b)|\botherwise\W*$|^(?:if|when)\b.*\botherwise\b|^返回|^(?:如果|若).*否则/i;

export function givesReason(sentence: string, isDoc: boolean): boolean {
  return STATED.test(sentence) || (!isDoc && IMPLIED.test(sentence) && !DESCRIBES.test(sentence));
}

/** A quick test on many lines at once, which may say yes wrongly. */
export function mayGiveReason(text: string): boolean {
  return STATED.test(text) || IMPLIED.test(text);
}
