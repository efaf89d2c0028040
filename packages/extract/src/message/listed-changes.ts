import { cued, isOneOf, mentions } from "../quick-match.ts";
import { isListedSubject, SCISSORS, SQUASHED } from "./body.ts";
import { clauseKind } from "./clauses/classify.ts";
import { tellsWhy } from "./clauses/kind.ts";
import { splitClauses } from "./clauses/split.ts";
import { CHECKBOX, isBotNotes } from "./explanation.ts";
import { readLabel } from "./labels.ts";
import { readRevert } from "./reverts.ts";
import { BULLET, FENCE, joinLines, maskQuotes } from "./text.ts";

/** A message's own lines, subject first, and the lines of each change that it lists. */
export interface SplitMessage {
  own: string[];
  listed: string[][];
}

/** An item of a list: its title, and the body's lines from `start` up to `end`, of which `under` follow the title. */
interface Item {
  title: string;
  under: string[];
  start: number;
  end: number;
}

const MOST_ITEMS = 250;
const COMMIT_LINE = cued("^commit ", /^commit [0-9a-f]{40,64}\b/);
const ANNOUNCES_CHANGES = "change|commit|includ|summary|this pr|改动|变更|修改|更新";

/**
 * Takes the commits of a squash, or the items of a list of changes, out of a message. The reason for one of them is not
 * the reason for the whole. A list that explains the subject stays.
 */
export function splitListedChanges(summary: string, lines: string[]): SplitMessage {
  const scissors = lines.findIndex((line) => SCISSORS.test(line));
  const body = scissors < 0 ? lines : lines.slice(0, scissors);
  const { own, listed } =
    summary === SQUASHED || body.includes(SQUASHED)
      ? splitGitSquash([summary, ...body])
      : splitList(summary, body);
  const undone = listed.flatMap(([title = ""]) => (readRevert(title) ? [title] : []));
  const stands = ([title]: string[]): boolean =>
    !undone.includes(`Revert "${title}"`) || undone.includes(`Reapply "${title}"`);
  return { own, listed: listed.slice(0, MOST_ITEMS).filter(stands) };
}

/** `git merge --squash` prints each commit as `git log` does, with its message indented. */
function splitGitSquash(lines: string[]): SplitMessage {
  const own: string[] = [];
  const listed: string[][] = [];
  for (const line of lines) {
    const commit = listed.at(-1);
    if (COMMIT_LINE.test(line)) listed.push([]);
    else if (commit && (line.startsWith("    ") || !line.trim())) {
      if (commit.length > 0 || line.trim()) commit.push(line.slice(4));
      if (!line && own.at(-1)) own.push("");
    } else if (line !== SQUASHED && !(commit && mentions("^author: |^date: |^merge: ", line))) own.push(line);
  }
  // What is left of a message that opens with git's heading was typed below the commits, and may be only trailers.
  return { own: lines[0] === SQUASHED ? ["", ...own] : own, listed };
}

function splitList(summary: string, body: string[]): SplitMessage {
  const whole = { own: [summary, ...body], listed: [] };
  const all = readItems(body);
  const [first] = all;
  if (!first || isBotNotes(body.join("\n"))) return whole;
  // A host puts "* " before each commit's subject, a blank line after it, and then that commit's body.
  const spaced = all.filter(
    ({ start }) => body[start]?.startsWith("* ") && !body[start - 1]?.trim() && !body[start + 1]?.trim(),
  );
  const opensBody = spaced[0] === first && body.slice(0, first.start).every((line) => !line.trim());
  const isHosted = opensBody && summary.endsWith(")") && summary.includes("(#");
  const isSquash = (isHosted || spaced.length > 1) && mostAreChanges(spaced);
  if (!isSquash && !(all.length > 1 && mostAreChanges(all))) return whole;
  const items = isSquash ? withBodies(spaced, body) : all;

  const kept: (string | undefined)[] = [...body];
  const listed: string[][] = [];
  const subject = summary.replace(/ \(#\d+\)$/, "");
  for (const { title, under, start, end } of items) {
    // What stands under the subject's own title is said of the subject.
    kept.fill(undefined, start, title === subject ? end - under.length : end);
    // A heading such as "Changes:" goes with its list.
    if (!isSquash && isShortHeading(kept[start - 1])) kept[start - 1] = undefined;
    if (title !== subject) listed.push([title, ...under]);
  }
  return { own: [summary, ...kept.filter((line) => line !== undefined)], listed };
}

const isShortHeading = (line = ""): boolean => line.length < 30 && endsWithColon(line);

const endsWithColon = (line: string): boolean => isOneOf(":|：", line.trimEnd().at(-1));

function withBodies(items: Item[], body: string[]): Item[] {
  return items.map((item, at) => {
    const end = items[at + 1]?.start ?? body.length;
    return { ...item, under: body.slice(item.start + 1, end), end };
  });
}

/** The outermost items, but for those of a list that belongs to a label or ends a sentence. */
function readItems(body: string[]): Item[] {
  const items: Item[] = [];
  let inFence = false;
  let lead = "";
  for (let at = 0; at < body.length; at++) {
    const line = body[at] ?? "";
    if (!line.trim()) continue;
    if (FENCE.test(line)) inFence = !inFence;
    if (inFence) continue;
    if (!opensItem(line) || (readLabel(line) && !isListedSubject(line))) {
      if (!line.startsWith(" ")) lead = line;
      continue;
    }
    const start = at;
    while (body[at + 1]?.trim() && !endsTitle(body[at + 1] ?? "")) at++;
    const title = joinLines([line.replace(BULLET, ""), ...body.slice(start + 1, at + 1)]);
    const under: string[] = [];
    while (body[at + 1]?.startsWith("  ") || (body[at + 1] === "" && body[at + 2]?.startsWith("  ")))
      under.push((body[++at] ?? "").slice(2));
    if (!CHECKBOX.test(line) && !ownsList(lead)) items.push({ title, under, start, end: at + 1 });
  }
  return items;
}

const opensItem = (line: string): boolean => !line.startsWith("  ") && BULLET.test(line);

const endsTitle = (line: string): boolean =>
  BULLET.test(line) || FENCE.test(line) || Boolean(readLabel(line)) || /^[A-Z][\w-]+: /.test(line);

function ownsList(lead: string): boolean {
  const label = lead ? readLabel(lead) : undefined;
  if (label && !label.value) return true;
  if (!endsWithColon(lead) && !mentions("following", lead)) return false;
  return Boolean(label) || mentions("because|since|因", lead) || !mentions(ANNOUNCES_CHANGES, lead);
}

const mostAreChanges = (items: Item[]): boolean => {
  const read = items.slice(0, MOST_ITEMS);
  return read.filter(namesChange).length * 2 > read.length;
};

/** A title names what was done, as "add a route" and "wip" do, where a reason states or judges something. */
function namesChange({ title }: Item): boolean {
  if (isListedSubject(title)) return true;
  const kind = clauseKind(splitClauses(maskQuotes(title))[0]?.text ?? "");
  return !tellsWhy(kind) && kind !== "description" && kind !== "condition";
}
