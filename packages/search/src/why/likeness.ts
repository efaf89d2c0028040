/** How a line differs from an older one that it stands for. */
export interface Likeness {
  /** From 0 to 1. */
  score: number;
  /** Only its layout, quotes and punctuation changed. */
  isReformatted: boolean;
}

const LONGEST_LINE = 400;
const TOKEN = /[\p{L}\p{N}_$]+|[<>=!]=+|&&|\|\||[-+*/%<>!]/gu;
const VALUE = /"[^"]*"|'[^']*'|\b(?:\d[\w.]*|true|false)\b|[<>=!]=+|&&|\|\|| [-+*/%<>] /gi;
/** Too common to show that two lines are one. */
const KEYWORD =
  /^(?:self|this|const|let|var|def|fn|func|function|return|if|else|for|in|is|not|and|or|import|from|export|new|await|async|public|private|static|none|null|nil|\W+)$/i;
const TIDYING =
  /^(?:style|refactor|types?|typing|(?:\S+: )?(?:extract|split|move)[ds]?)\b|\b(?:re-?(?:factor|format|nam|organi[sz]|structur)\w*|format(?:ting)? (?:code|with)|clean(?:ed)?[ -]?up|simplif\w+|tidy|moderni[sz]e|(?:add|fix|improve|update)\w* (?:\w+ )?(?:typing|types|annotations)|type (?:hint|annotation)s?|(?:apply|run|with) (?:black|prettier|ruff|pyupgrade|gofmt|rustfmt|clang-format)|mypy|pyright|pep ?8|lint(?:ing)?)\b|重构|格式化|重命名/i;

/** Whether a commit's subject says that it changes the form of code, and not what it does. */
export const saysTidying = (subject: string): boolean =>
  !/^(?:fix|feat|perf)(?:\([^)]*\))?!?:/i.test(subject) && TIDYING.test(subject.slice(0, LONGEST_LINE));

const tokens = (line: string): string[] => line.slice(0, LONGEST_LINE).match(TOKEN) ?? [];
const names = (all: string[]): Set<string> => new Set(all.filter((token) => !KEYWORD.test(token)));
const values = (line: string): string[] =>
  (line.slice(0, LONGEST_LINE).match(VALUE) ?? []).map((value) => value.replace(/["' ]/g, "").toLowerCase());

/** Whether a line has enough names to be known again away from its place. */
export const isDistinctive = (line: string): boolean => names(tokens(line)).size >= 3;

/**
 * Undefined when `now` is no later form of `old`. A line in which a value or an operator was replaced is a new
 * choice, and the reason for the old one does not explain it. So is a replaced name, unless the commit only tidies or
 * nearly all else is the same.
 */
export function compareLines(old: string, now: string, isTidying: boolean): Likeness | undefined {
  const [before, after] = [tokens(old), tokens(now)];
  const [had, has] = [names(before), names(after)];
  if (had.size === 0 || has.size === 0) return undefined;
  const [was, is] = [` ${before.join(" ")} `, ` ${after.join(" ")} `];
  if (was === is) return { score: 1, isReformatted: true };
  const shared = [...has].filter((name) => had.has(name)).length;
  const score = shared / (had.size + has.size - shared + 1);
  // A formatter breaks a long line into parts, and joins short ones.
  if (isTidying && (was.includes(is) || is.includes(was))) return { score, isReformatted: false };
  const [oldValues, newValues] = [values(old), values(now)];
  const lacks = (some: string[], others: string[]): boolean => some.some((value) => !others.includes(value));
  if (shared < 2 || (lacks(oldValues, newValues) && lacks(newValues, oldValues))) return undefined;
  const kept = shared / Math.min(had.size, has.size);
  return kept >= (isTidying ? 0.5 : 0.8) ? { score, isReformatted: false } : undefined;
}

const REFORMATTING =
  /^style(?:\([^)]*\))?:|^(?:\S+: )?(?:(?:re-?)?format(?:ted|ting)?|fmt|lint)(?: (?:the |all )?(?:code|files|sources?|everything))?$|\b(?:re-?(?:format|indent)\w*|(?:apply|run|ran|format\w*(?: \w+){0,2} with) (?:black|prettier|biome|ruff|gofmt|rustfmt|cargo fmt|clang-format))\b|格式化代码|代码格式化/i;

/** Whether a commit's subject says that it only changes the code's layout. */
export const saysReformatting = (subject: string): boolean =>
  !/^(?:fix|feat|perf)(?:\([^)]*\))?!?:/i.test(subject) && REFORMATTING.test(subject.slice(0, LONGEST_LINE));
