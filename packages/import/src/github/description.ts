import {
  emptyFindings,
  extractMessage,
  FENCE,
  type Findings,
  readLabel,
  splitLines,
} from "@whytrail/extract";
import { excerpt, lettersAndDigits } from "@whytrail/system/wording";
import {
  joinTidily,
  type MarkdownSection,
  parseHeadings,
  stripMarkup,
  withoutComments,
} from "../markdown.ts";

const MAX_CHARS = 8000;
const CHECKBOX = /^\s{0,12}(?:[-*+]|\d{1,3}[.)]) {1,4}\[ ?[xX✓]? ?\]/;
const NO_REASONS =
  /check ?list|before submitting|screen ?shots?|^(?:test(?:s|ing| plan)?|verification|demo)$|how (?:to|has this been) test|types? of change|summary by \w|^licen[sc]e|检查|自查|清单|截图|^测试(?:计划|方法)?$|变[更动]的?(?:类型|性质)/i;
const EMPTY_ANSWER = /^(?:[-*] )?(?:n\/?a|none|no|yes|无|_no response_|[-*_=]*)\.?$/i;
const TAGS =
  /<\/?(?:img|br|p|div|details|summary|sub|sup|a|video|picture|source|table|t[rdh]|h\d)\b[^<>]{0,1000}>/gi;

/** The lines of templates, in a form that survives small changes of layout. */
export function templateLines(templates: readonly string[]): Set<string> {
  return new Set(
    templates.flatMap((template) => splitLines(stripMarkup(template)).map(lettersAndDigits)).filter(Boolean),
  );
}

/** What the author wrote: no template, comment, checklist, image or folded log. */
export function cleanDescription(body: string, boilerplate: ReadonlySet<string>): string {
  const unfolded = withoutComments(body).replace(/<details\b[\s\S]*?(?:<\/details>|$)/gi, "");
  const parts = authoredParts(parseHeadings(unfolded), boilerplate);
  // Under a label's heading, text runs on to the next heading, so the rest goes first.
  const isLabelled = (part: string): boolean => part.startsWith("## ");
  const text = [...parts.filter((part) => !isLabelled(part)), ...parts.filter(isLabelled)].join("\n\n");
  // The body was redacted whole, so a cut hides no secret.
  return excerpt(text, MAX_CHARS);
}

function authoredParts(section: MarkdownSection, boilerplate: ReadonlySet<string>): string[] {
  const isSkipped = section.title.length < 80 && NO_REASONS.test(section.title);
  const own = isSkipped ? "" : joinTidily(ownLines(section.lines, boilerplate));
  const under = section.children.flatMap((child) => authoredParts(child, boilerplate));
  // "Root cause" or "Alternatives" tells what follows. "Description" does not.
  const label = `## ${section.title.replace(/[:：?]$/, "")}:`;
  return own ? [readLabel(label) ? `${label}\n${own}` : own, ...under] : under;
}

function ownLines(lines: readonly string[], boilerplate: ReadonlySet<string>): string[] {
  let inFence = false;
  let inChecklist = false;
  return lines.flatMap((raw) => {
    if (FENCE.test(raw)) inFence = !inFence;
    if (inFence || FENCE.test(raw)) return raw;
    inChecklist = CHECKBOX.test(raw) || (inChecklist && /^\s+\S/.test(raw));
    const line = stripMarkup(raw).replace(TAGS, "");
    const isPrompt = boilerplate.has(lettersAndDigits(line)) && !readLabel(line);
    return inChecklist || isPrompt || EMPTY_ANSWER.test(line.trim()) ? "" : line;
  });
}

/** The decisions and bugs that a description tells of. A title alone says nothing that its commits do not. */
export function readDescription(title: string, description: string): Findings {
  if (!description) return emptyFindings();
  const { decisions, bugs } = extractMessage(`${title}\n\n${description}`);
  return {
    ...emptyFindings(),
    decisions: decisions.map((decision) => ({ ...decision, source: "pr" })),
    bugs: bugs
      .filter((bug) => bug.root_cause || bug.fix || bug.lesson)
      .map((bug) => ({ ...bug, source: "pr" })),
  };
}
