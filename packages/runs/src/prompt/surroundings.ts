// What the words around a JSON object say of it. A refusal here costs one more try, so these rules err that way.

/** How far from the object its introduction, or a word that takes it back, is looked for. */
const NEAR = 300;
const FENCE = /^[ \t]*(?:`{3,}|~{3,})|(?:`{3}|~{3})(?:json[c5]?)?[ \t]*$/gim;
const OPENING_MARK = /(?:(?:`+|~{3,})[ \t]?(?:json[c5]?)?|<\w+>)$/i;
const CLOSING_MARK = /^(?:`+|~{3,}|<\/\w+>)/;
const SUPPOSES =
  /\b(?:if|unless|once|would|might|e\.g|examples?|samples?|templates?|hypothetical\w*|placeholders?|drafts?|previous\w*|earlier|quot\w+|found in|contains|says|said|asks?|tells?|like(?: this| so)?(?=\W*$)|the (?:\w+ )?(?:format|shape|schema)(?<!requested \w+|required \w+)(?=\W*$))\b|示例|例如|如果|假如|模板/i;
const TAKES_BACK =
  /^[\s*_(]*(?:[a-z]|(?:But|However|Actually|Wait|Correction|Ignore|Disregard|Except|Unless|Only if|Provided|On second)\b|但|不过|然而|更正)|\b(?:an? (?:example|template|placeholder)|hypothetical)/;
const REFUSES =
  /\b(?:cannot|can['’]t|could(?: not|n['’]t)|unable to|not able to|will not|won['’]t|do(?: not|n['’]t)|did(?: not|n['’]t)) (?:\w+ )?(?:approve|review|access|open|read|complete|assess)\b|无法(?:批准|审查|评审|访问|读取|完成)|不能批准/i;

/** Whether the object between these texts is handed over as the answer: not mentioned, quoted, supposed or taken back. */
export function handsOver(before: string, after: string): boolean {
  const lead = before.slice(-NEAR).replace(/[ \t]+$/, "");
  const rest = after.slice(0, NEAR).replace(/^[ \t]+/, "");
  const startsLine = /(?:^|[\n:：])[ \t*]*$/.test(lead.replace(OPENING_MARK, ""));
  const isQuoted = /(?:^|\n)[ \t]*>[^\n]*$/.test(lead);
  const endsLine = /^[ \t.]*(?:[\r\n]|$)/.test(rest.replace(CLOSING_MARK, ""));
  if (!startsLine || isQuoted || !endsLine) return false;

  const words = lead.trimEnd().replace(OPENING_MARK, "").trimEnd();
  const introduction = words.split(/(?<!e\.g)[.!?]\s|[。\n]/).at(-1) ?? "";
  const isListItem = /[[,]$/.test(words);
  return (
    !isListItem &&
    !SUPPOSES.test(introduction) &&
    !TAKES_BACK.test(rest.trimStart().replace(CLOSING_MARK, ""))
  );
}

/** Whether a reply's own words show that it was cut off in a code block, or that the work was not done. */
export function isDisowned(prose: string): boolean {
  return (prose.match(FENCE)?.length ?? 0) % 2 === 1 || REFUSES.test(prose);
}
