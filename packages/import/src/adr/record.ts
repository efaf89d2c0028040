import { splitLines } from "@whytrail/extract";
import { type Decision, readTime } from "@whytrail/history";
import { parseDocument } from "yaml";
import { allLines, type MarkdownSection, parseHeadings, stripMarkup, withoutComments } from "../markdown.ts";
import { readAdrDecision } from "./decision.ts";
import { type AdrPart, classifyHeading, findStandIn } from "./headings.ts";
import { recordName } from "./names.ts";
import { isStatusWord, readStatusAndLinks, type StatusAndLinks } from "./status.ts";
import { labelsAsHeadings, toMarkdown } from "./to-markdown.ts";
import { readYStatement, type YStatement } from "./y-statement.ts";

export interface DecisionRecord extends StatusAndLinks {
  title: string;
  /** From the file's name, or else from the title. */
  number: number | undefined;
  date: string | undefined;
  decision: Decision;
}

const NUMBERED =
  /^\[?(?:ADR|RFC|KEP)[\s#_-]{0,2}(\d{1,8})\]?[\s.:：、–—-]*|^(\d{1,8})(?:[.:] |[：、]| [–—-] )\s*|^(0\d{1,7})[\s-]+/i;
const GENERIC_OPENING = /^(?:architectur(?:e|al) )?decision record: /i;
const FIELD = /^[\s>*|+-]{0,8}([^:：|]{1,30})[:：|](.*)/;
/** Headings under these name options, whatever they say. */
const HOLDS_OPTIONS: readonly AdrPart[] = ["options", "alternatives", "arguments"];

/** Undefined for a document that is no record. `metadata` is YAML that a file beside it holds, as a KEP's does. */
export function readDecisionRecord(path: string, text: string, metadata = ""): DecisionRecord | undefined {
  const { fields, body } = splitFrontMatter(splitLines(text));
  const all = [...fields, ...((metadata && yamlFields(metadata)) || [])];
  const lines = splitLines(withoutComments(toMarkdown(path, body).join("\n")));
  const name = recordName(path);
  const headed = readOutline(lines);
  const labelled = headed.found.has("decision") ? undefined : readOutline(labelsAsHeadings(lines));
  // A single label may be a sentence's first word.
  const outline = labelled?.found.has("decision") && labelled.found.size > 1 ? labelled : headed;
  const { root, top, found } = outline;
  const parts = (part: AdrPart): MarkdownSection[] => found.get(part) ?? [];
  const head = [...all, ...root.lines, ...(top?.lines ?? [])].map((line) => line.replaceAll("**", ""));
  const values = (part: AdrPart): string[] => [
    ...head.flatMap((line) => {
      const [, name = "", value = ""] = FIELD.exec(line) ?? [];
      return classifyHeading(name) === part ? value.replaceAll("|", " ").trim() : [];
    }),
    ...parts(part).flatMap(allLines),
  ];
  const statement = readYStatement(lines);
  if (!found.has("decision")) {
    const section = findDecision(outline, name, statement);
    if (section) found.set("decision", [section]);
    else if (!found.has("context") || values("status").length === 0) return undefined;
  }

  const named = all.find((line) => /^title: ./i.test(line))?.slice(7);
  const heading = top?.title || named || name.replace(/^(?:adr)?[\d_-]*/i, "").replace(/[-_]/g, " ") || name;
  const title = heading.replace(GENERIC_OPENING, "").replace(NUMBERED, "") || heading;
  const number =
    /^(?:adr[\s_-]?)?(\d{1,8})(?!\d)/i.exec(name)?.[1] ?? NUMBERED.exec(heading)?.slice(1).find(Boolean);
  // Some RFC processes keep the status as a stage.
  const stages = fields.flatMap((line) => /^stage: (.*)/i.exec(line)?.[1] ?? []).filter(isStatusWord);
  return {
    title,
    number: number === undefined ? undefined : Number(number),
    date: values("date").flatMap(dateIn)[0],
    ...readStatusAndLinks([...stages, ...values("status")], [...head, ...parts("links").flatMap(allLines)]),
    decision: withYStatement(readAdrDecision(title, parts), statement),
  };
}

interface Outline {
  root: MarkdownSection;
  /** The section of the record's title. */
  top: MarkdownSection | undefined;
  found: Map<AdrPart, MarkdownSection[]>;
}

function readOutline(lines: string[]): Outline {
  const root = parseHeadings(lines.join("\n"));
  const [first] = root.children;
  const top = first && !classifyHeading(first.title) && !findStandIn([first]) ? first : undefined;
  const found = new Map<AdrPart, MarkdownSection[]>();
  collectSections(root, undefined, found);
  return { root, top, found };
}

/** What says the decision in a record that has no heading for it. */
function findDecision(
  { root, top, found }: Outline,
  name: string,
  statement: YStatement | undefined,
): MarkdownSection | undefined {
  if (statement) return { level: 2, title: "", lines: [statement.text], children: [] };
  // Any page may have a summary. A record also says why.
  const standIn =
    (found.has("context") || found.has("rationale")) &&
    findStandIn([...root.children, ...(top?.children ?? [])]);
  if (standIn) return standIn;
  // The shortest records are a title and a paragraph, known by their number.
  const lines = top?.lines.filter((line) => !isField(line)) ?? [];
  const isShort = !found.has("context") && /^(?:adr[\s_-]?)?\d{3}/i.test(name) && lines.join("").trim();
  return top && isShort ? { ...top, lines } : undefined;
}

function withYStatement(decision: Decision, statement: YStatement | undefined): Decision {
  const { rejected_alternatives, tradeoffs } = decision;
  const { rejected, accepted } = statement ?? {};
  return {
    ...decision,
    rejected_alternatives:
      rejected && rejected_alternatives.length === 0
        ? [{ option: rejected, reason: "" }]
        : rejected_alternatives,
    tradeoffs: accepted && tradeoffs.length === 0 ? [accepted] : tradeoffs,
  };
}

function isField(line: string): boolean {
  const part = classifyHeading(FIELD.exec(line.replaceAll("**", ""))?.[1] ?? "");
  return part === "status" || part === "date";
}

function dateIn(line: string): string[] {
  const text = stripMarkup(line).trim();
  const time = readTime(text) ?? readTime(/\d{4}-\d\d-\d\d/.exec(text)?.[0]);
  return time ? [time] : [];
}

/** Files each known heading under its part, and takes it out of the section above. */
function collectSections(
  section: MarkdownSection,
  within: AdrPart | undefined,
  found: Map<AdrPart, MarkdownSection[]>,
): void {
  section.children = section.children.filter((child) => {
    const part = classifyHeading(child.title);
    const isOption = within !== undefined && HOLDS_OPTIONS.includes(within);
    if (isOption && part !== "arguments" && part !== "decision") return true;
    if (part && !found.get(part)?.push(child)) found.set(part, [child]);
    collectSections(child, part, found);
    return !part;
  });
}

/** Front matter as `key: value` lines. Where it is not valid YAML, its own lines serve. */
function splitFrontMatter(lines: string[]): { fields: string[]; body: string[] } {
  const start = lines.findIndex((line) => line.trim());
  const isFence = (line = ""): boolean => line.trim() === "---";
  const end = isFence(lines[start]) ? lines.findIndex((line, at) => at > start && isFence(line)) : -1;
  if (end < 0 || end > start + 200) return { fields: [], body: lines };
  const written = lines.slice(start + 1, end);
  return { fields: yamlFields(written.join("\n")) ?? written, body: lines.slice(end + 1) };
}

function yamlFields(text: string): string[] | undefined {
  const document = parseDocument(text, { schema: "failsafe", logLevel: "silent" });
  if (document.errors.length > 0) return undefined;
  try {
    return Object.entries<unknown>(document.toJS()).flatMap(([key, value]) =>
      [value]
        .flat()
        .flatMap((item) => (typeof item === "string" ? `${key}: ${item.replaceAll("\n", " ")}` : [])),
    );
  } catch {
    return undefined;
  }
}
