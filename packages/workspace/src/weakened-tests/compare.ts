import { judgeAddition } from "./additions.ts";
import { compareImports, isImport } from "./imports.ts";
import { type CodeGroup, type CodeItem, quote, wordsInCode } from "./outline.ts";
import { pairItems } from "./pair.ts";
import type { WeakeningFinding } from "./types.ts";

const ASSERTION = /^(?:await |return )?(?:\w+\.)?(?:(?:debug_)?assert|expect|should|require\.|Assert)/;
const EXPECTATION = /expect|want|golden/i;
const TABLE = /each|parametrize|cases|tests|rows|table|examples|inputs|valid|^for\b/i;

const changed = (item: CodeItem): WeakeningFinding[] => [
  {
    kind: ASSERTION.test(item.head) || EXPECTATION.test(item.head) ? "changed-expectation" : "changed-test",
    detail: `${quote(item)} was changed, moved or removed`,
  },
];

const isStatement = (item: CodeItem): boolean => !/^["']{3}|^pass$/.test(item.text) && !isImport(item);
const holdsBlock = (item: CodeItem): boolean =>
  item.groups.some((group) => group.isBlock || group.items.some(holdsBlock));

/** The words that statements take from their surroundings: not properties, and not their own variables. */
function freeWords(item: CodeItem): string[] {
  const code = item.code.replace(/\b(?:self|this)\./g, "").replace(/\.[\w$]+/g, "");
  if (!holdsBlock(item)) return wordsInCode(code);
  const own = new Set(code.match(/(?<=\b(?:const|let|var) )[\w$]+|(?<=[{;])\w+(?=:?=[^=>])/g));
  return wordsInCode(code).filter((word) => !own.has(word));
}

interface Place {
  inFunction: boolean;
  /** Old statements of the same function come after this. */
  isFollowed: boolean;
}

const TOP: Place = { inFunction: false, isFollowed: false };

/** Every old statement must still be there, under the same conditions, and mean the same. */
export function compareBlocks(
  before: CodeItem[],
  after: CodeItem[],
  { inFunction, isFollowed } = TOP,
): WeakeningFinding[] {
  const old = before.filter(isStatement);
  const now = after.filter(isStatement);
  const pairs = pairItems(old, now);
  const imported = new Set(old.flatMap(freeWords));
  const findings = compareImports(before, after, imported);
  let last = -1;
  for (const [at, item] of old.entries()) {
    const place = pairs[at];
    const next = place === undefined ? undefined : now[place];
    // Tests may change places; the steps of one may not.
    const within = { inFunction, isFollowed: isFollowed || (inFunction && at < old.length - 1) };
    const isStep = inFunction && !holdsBlock(item);
    if (place === undefined || !next || (isStep && place < last)) findings.push(...changed(item));
    else for (const finding of compareItems(item, next, within)) findings.push(finding);
    if (place !== undefined && isStep) last = place;
  }
  const kept = new Set(pairs);
  // In a function, a statement affects only what follows it. Elsewhere tests run after the whole file has.
  const used = inFunction ? new Set<string>() : imported;
  let precedesOld = isFollowed;
  for (const [at, item] of [...now.entries()].reverse()) {
    if (kept.has(at)) {
      precedesOld = true;
      if (inFunction) for (const word of freeWords(item)) used.add(word);
    } else {
      const isHoisted = /^(?:(?:async )?function|const|let) /.test(item.head);
      findings.push(...judgeAddition(item, { used: isHoisted ? imported : used, precedesOld }));
    }
  }
  return findings;
}

/** Two items with the same head, whose brackets may hold more than they did. */
function compareItems(before: CodeItem, after: CodeItem, place: Place, owner = before): WeakeningFinding[] {
  if (before.text === after.text) return [];
  if (before.head !== after.head || ASSERTION.test(before.head)) return changed(owner);
  if (before.strings !== after.strings) return changed(owner);
  return before.groups.flatMap((group, at) => {
    const next = after.groups[at];
    if (!next) return changed(owner);
    if (group.isFunction)
      return compareBlocks(group.items, next.items, { inFunction: true, isFollowed: false });
    if (group.isBlock) return compareBlocks(group.items, next.items, place);
    if (isTable(group, before, owner)) return compareRows(group.items, next.items);
    if (group.items.length !== next.items.length) return changed(owner);
    return group.items.flatMap((item, index) =>
      compareItems(item, next.items[index] as CodeItem, place, owner),
    );
  });
}

/** A list of cases, which may grow, as opposed to one value. */
function isTable(group: CodeGroup, holder: CodeItem, owner: CodeItem): boolean {
  const name = owner.head.split("=")[0] ?? "";
  if (group.items.some(holdsBlock) && group.open === "(") return false;
  if (EXPECTATION.test(name)) return false;
  if (group.open === "(" && !/(?:^|=|\bin)\(\)(?::\{\})?$/.test(holder.head)) return false;
  const holdsRows = group.items.length > 0 && group.items.every((item) => item.groups.length > 0);
  return TABLE.test(owner.head) || (holdsRows && /^[\w$ ]*$/.test(name) && /[A-Z]{2}|^$/.test(name));
}

export function compareRows(before: CodeItem[], after: CodeItem[]): WeakeningFinding[] {
  const pairs = pairItems(before, after);
  return before.flatMap((row, at): WeakeningFinding[] => {
    const next = after[pairs[at] ?? -1];
    if (next?.text === row.text) return [];
    return [{ kind: "changed-expectation", detail: `the case ${quote(row)} was changed or removed` }];
  });
}
