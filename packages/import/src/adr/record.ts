import { splitLines } from "@whytrail/extract";
import { type Decision, readTime } from "@whytrail/history";
import { parseDocument } from "yaml";
import { allLines, type MarkdownSection, parseHeadings, stripMarkup, withoutComments } from "../markdown.ts";
import { readAdrDecision } from "./decision.ts";
import { type AdrPart, classifyHeading } from "./headings.ts";
import { readStatusAndLinks, type StatusAndLinks } from "./status.ts";

export interface DecisionRecord extends StatusAndLinks {
  title: string;
  /** From the file's name, or else from the title. */
  number: number | undefined;
  date: string | undefined;
  decision: Decision;
}

const NUMBERED =
  /^\[?ADR[\s#_-]{0,2}(\d{1,8})\]?[\s.:：、–—-]*|^(\d{1,8})(?:[.:] |[：、]| [–—-] )\s*|^(0\d{1,7})[\s-]+/i;
const FIELD = /^[\s>*|+-]{0,8}([^:：|]{1,30})[:：|](.*)/;
/** Headings under these name options, whatever they say. */
const HOLDS_OPTIONS: readonly AdrPart[] = ["options", "alternatives", "arguments"];

/** Reads a MADR or Nygard record. Undefined for any other document. */
export function readDecisionRecord(fileName: string, text: string): DecisionRecord | undefined {
  const { fields, body } = splitFrontMatter(splitLines(text));
  const root = parseHeadings(withoutComments(body));
  const [first] = root.children;
  const top = first && !classifyHeading(first.title) ? first : undefined;
  const found = new Map<AdrPart, MarkdownSection[]>();
  collectSections(root, undefined, found);
  const parts = (part: AdrPart): MarkdownSection[] => found.get(part) ?? [];
  const head = [...fields, ...root.lines, ...(top?.lines ?? [])].map((line) => line.replaceAll("**", ""));
  const values = (part: AdrPart): string[] => [
    ...head.flatMap((line) => {
      const [, name = "", value = ""] = FIELD.exec(line) ?? [];
      return classifyHeading(name) === part ? value.replaceAll("|", " ").trim() : [];
    }),
    ...parts(part).flatMap(allLines),
  ];
  if (parts("decision").length === 0 && parts("context").length === 0) {
    // The shortest records are a title and a paragraph, known by their number.
    const lines = top?.lines.filter((line) => !isField(line)) ?? [];
    if (!top || !/^(?:adr[\s_-]?)?\d{3}/i.test(fileName) || !lines.join("").trim()) return undefined;
    found.set("decision", [{ ...top, lines }]);
  }
  if (parts("decision").length === 0 && values("status").length === 0) return undefined;

  const stem = fileName.replace(/\.\w+$/, "");
  const named = fields.find((line) => /^title: ./i.test(line))?.slice(7);
  const heading = top?.title || named || stem.replace(/^(?:adr)?[\d_-]*/i, "").replace(/[-_]/g, " ") || stem;
  const title = heading.replace(NUMBERED, "") || heading;
  const number =
    /^(?:adr[\s_-]?)?(\d{1,8})(?!\d)/i.exec(stem)?.[1] ?? NUMBERED.exec(heading)?.slice(1).find(Boolean);
  return {
    title,
    number: number === undefined ? undefined : Number(number),
    date: values("date").flatMap(dateIn)[0],
    ...readStatusAndLinks(values("status"), [...head, ...parts("links").flatMap(allLines)]),
    decision: readAdrDecision(title, parts),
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
function splitFrontMatter(lines: string[]): { fields: string[]; body: string } {
  const start = lines.findIndex((line) => line.trim());
  const isFence = (line = ""): boolean => line.trim() === "---";
  const end = isFence(lines[start]) ? lines.findIndex((line, at) => at > start && isFence(line)) : -1;
  if (end < 0 || end > start + 200) return { fields: [], body: lines.join("\n") };
  const written = lines.slice(start + 1, end);
  return { fields: yamlFields(written.join("\n")) ?? written, body: lines.slice(end + 1).join("\n") };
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
