import { cued, isOneOf } from "../quick-match.ts";

const TYPES = new Set("feat fix docs style refactor perf test build ci chore revert".split(" "));
const ALIASES = new Map([
  ["feature", "feat"],
  ["bugfix", "fix"],
  ["hotfix", "fix"],
]);
// Emoji by block, since a Unicode property class is slow to compile; and `:bug:`.
const EMOJI = /^(?:[\u2190-\u2bff\s]|[\ud83c-\ud83e][\udc00-\udfff]|\u200d|\ufe0f|:[a-z0-9_+-]{1,40}:){1,24}/;
const PREFIX = /^([A-Za-z]{1,12}) ?(?:[(（]([^()（）]{0,80})[)）])?!? ?[:：]/;
const TRAILING_REFS =
  /(?: ?[(（](?:(?:fix(?:es)?|closes?|resolves?|refs?):? )?#\d{1,9}(?:,? (?:\w{1,8} )?#\d{1,9}){0,9}[)）]){1,4}$/i;

export interface CommitSubject {
  type: string | undefined;
  scope: string;
  /** The subject without its emoji, type, scope and closing issue numbers. */
  description: string;
}

function withoutEmoji(text: string): string {
  const first = text.trimStart().charAt(0);
  return first === ":" || first > "~" ? text.replace(EMOJI, "") : text;
}

export function readSubject(summary: string): CommitSubject {
  const text = withoutEmoji(summary.trim());
  const prefix = PREFIX.exec(text);
  const word = prefix?.[1]?.toLowerCase() ?? "";
  const type = TYPES.has(word) ? word : ALIASES.get(word);
  const rest = type && prefix ? withoutEmoji(text.slice(prefix[0].length)) : text;
  const description =
    rest.includes("#") && isOneOf(")|）", rest.at(-1)) ? rest.replace(TRAILING_REFS, "") : rest;
  return { type, scope: (type && prefix?.[2]) || "", description: description.trim() };
}

/** The Conventional Commit type of a subject, in lower case: `fix` for "🐛 Fix(api)!: …". */
export function commitType(summary: string): string | undefined {
  return readSubject(summary).type;
}

const SAYS_FIX = cued("fix|修|解决", /^(?:[\w./-]{1,40}[:：] ?)?(?:fix(?:e[sd])? (?!up\b)|修复|修復|解决)/i);
const COSMETIC =
  /\b(?:typos?|typofix|spelling|grammar|wording|whitespace|indentation|formatting|style|lint|comments?|docs?|documentation|readme|links?|markup|conflicts?)\b|错别字|拼写|文档|注释|冲突|链接|排版/i;

/** A `fix`, or a subject with no type that says it fixes something more than a typo. */
export function isBugFix({ type, scope, description }: CommitSubject): boolean {
  if (!type) return SAYS_FIX.test(description) && !COSMETIC.test(description);
  // Dependency bots label every runtime update a fix.
  return type === "fix" && !(scope === "deps" && /^(?:update|bump|upgrade|pin)\b/i.test(description));
}
