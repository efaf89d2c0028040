/** The words that lead up to what was tried. */
const LEAD =
  /^(?:(?:we|i) )?(?:(?:tried|try(?:ing)?|attempted|abandon(?:ed)?|gave up(?: on)?|dropped|experiment(?:ed)?(?: with)?):? )?(?:out )?(?:(?:to )?(?:use|using|add(?:ing)?|adopt(?:ing)?|(?:switch|mov|migrat)(?:e|ing)? to) )?/i;
const FAILURE = /,? (?:but|because|since) |[;:] | \| | [-–—] |\. |\n|，?(?:但是?|因为)/i;
/** What the experiment was to replace, which stays. */
const INCUMBENT = /,? (?:instead of|rather than|in place of|to replace) .*/i;
const REPLACING = /^(?:to )?(?:replac|swap)\w* .+? (?:with|by|for) /i;

/** Reads "Tried Redis for sessions, but it was slower" as an attempt, the option that it names, and why it failed. */
export function readAttempt(text: string): { attempt: string; option: string; reason: string } {
  const said = text.trim().replace(/^(abandoned|tried|experiment): /i, "$1 ");
  const cut = FAILURE.exec(said);
  const attempt = (cut ? said.slice(0, cut.index) : said)
    .replace(LEAD, "")
    .replace(/^(?:试过|尝试)了?|[.。]$/g, "");
  return {
    attempt,
    option: attempt.replace(REPLACING, "").replace(INCUMBENT, ""),
    reason: cut ? said.slice(cut.index + cut[0].length).trim() : "",
  };
}
