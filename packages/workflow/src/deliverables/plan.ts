import { headingWords, LIST_MARK, type OutlineLine, readOutline } from "./outline.ts";
import { ownWords, PLACEHOLDER, saysNone } from "./own-words.ts";
import { findSections, SECTIONS } from "./sections.ts";
import { PLAN } from "./templates/plan.ts";

export type Complexity = "L1" | "L2";

export interface Task {
  /** From 1, in the plan's order. */
  number: number;
  title: string;
  /** What stands below it. */
  detail: string;
  line: number;
}

export interface ParsedPlan {
  /** Undefined when the plan names none, or does not choose. */
  complexity: Complexity | undefined;
  tasks: Task[];
}

const LABEL = /^(?:complexity(?: level)?|复杂度(?:等级)?|複雜度|复杂性)[ :|(=`—–]{1,9}(?=l ?[12])/;
const LEVEL = /(?<![a-z\d])(?:level|l)[ -]?([12])(?!\d)/g;

export function readPlan(text: string): ParsedPlan {
  const lines = readOutline(text);
  return { complexity: complexityOf(lines), tasks: tasksOf(lines) };
}

function complexityOf(lines: OutlineLine[]): Complexity | undefined {
  const body = findSections(lines, SECTIONS.complexity, [SECTIONS.tasks]).flatMap((section) => section.body);
  // A task may have a complexity of its own.
  const inTasks = new Set(
    findSections(lines, SECTIONS.tasks, [SECTIONS.complexity]).flatMap(({ body }) => body),
  );
  const labelled = lines.filter(
    (line) => !line.isCode && !inTasks.has(line) && LABEL.test(headingWords(line)),
  );
  const answers = [...labelled, ...body].filter(({ text }) => !text.includes("[ ]")).map(levelsIn);
  const leading = answers.filter(({ leads }) => leads);
  const named = new Set(
    leading.length > 0 ? leading.map(({ levels }) => levels[0]) : answers.flatMap(({ levels }) => levels),
  );
  return named.size === 1 ? [...named][0] : undefined;
}

/** In "L1, since nothing calls for L2", the first is the answer. "L1 or L2" and "not L2" are none. */
function levelsIn(line: OutlineLine): { levels: Complexity[]; leads: boolean } {
  const text = headingWords({ ...line, text: line.text.replace(LIST_MARK, "").replace(PLACEHOLDER, "") })
    .replace(LABEL, "")
    .replace(/l[12] ?(?:or|\/|\||或者?) ?l[12]|(?:\bnot (?:an? )?|不是 ?|非 ?)l[12]/g, "");
  const found = [...text.matchAll(LEVEL)];
  return { levels: found.map(([, digit]) => (digit === "1" ? "L1" : "L2")), leads: found[0]?.index === 0 };
}

function tasksOf(lines: OutlineLine[]): Task[] {
  const isOwn = ownWords(PLAN);
  return findSections(lines, SECTIONS.tasks, [SECTIONS.complexity])
    .flatMap(({ body }) => {
      const starts = new Set(startsOf(body));
      const groups: OutlineLine[][] = [];
      for (const line of body) {
        if (starts.has(line)) groups.push([line]);
        else groups.at(-1)?.push(line);
      }
      return groups;
    })
    .flatMap(([first, ...rest]) => (first && isOwn(first) && !saysNone(first) ? [{ first, rest }] : []))
    .map(({ first, rest }, at) => ({
      number: at + 1,
      title: first.text.replace(LIST_MARK, "").split("|").filter(Boolean).join("|").trim(),
      detail: rest.map(({ text }) => text).join("\n"),
      line: first.number,
    }));
}

/** Subheadings if there are any, else the outermost items of a list, else a table's rows. */
function startsOf(body: OutlineLine[]): OutlineLine[] {
  const prose = body.filter(({ isCode }) => !isCode);
  const outermost = (lines: OutlineLine[], depth: (line: OutlineLine) => number): OutlineLine[] => {
    const least = lines.reduce((low, line) => Math.min(low, depth(line)), Number.POSITIVE_INFINITY);
    return lines.filter((line) => depth(line) === least);
  };
  const headings = prose.filter(({ level }) => level);
  if (headings.length > 0) return outermost(headings, ({ level = 0 }) => level);
  const items = prose.filter(({ text }) => LIST_MARK.test(text));
  if (items.length > 0) return outermost(items, ({ text }) => text.search(/\S/));
  return prose.filter(({ text }) => text.startsWith("|")).slice(1);
}
