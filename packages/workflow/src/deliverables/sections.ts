import { headingWords, type OutlineLine } from "./outline.ts";

export interface SectionRule {
  name: string;
  /** Its headings, in English and Chinese, as `titleOf` gives them. */
  titles: RegExp;
  /** What to write there. */
  wanted: string;
  mayBeNone?: boolean;
}

export interface DocumentSection {
  heading: OutlineLine;
  body: OutlineLine[];
}

export const SECTIONS = {
  requirements: {
    name: "Requirements",
    titles: /^(?:functional |product |user )?requirements?\b|^(?:功能|产品|用户)?性?(?:需求|要求)/,
    wanted: "List what someone can do once this is built.",
  },
  criteria: {
    name: "Acceptance criteria",
    titles: /^(?:acceptance|success criteria|definition of done)\b|^(?:验收|驗收)/,
    wanted: "List results that can be checked with a yes or a no.",
  },
  constraints: {
    name: "Constraints",
    titles: /\b(?:constraints?|limitations)\b|^limits\b|约束|約束|限制/,
    wanted: 'List the limits that the work must keep, or write "None".',
    mayBeNone: true,
  },
  questions: {
    name: "Open questions",
    titles:
      /^(?:(?:open|unresolved|outstanding) (?:questions?|issues?|points?)\b|questions:?$)|^(?:待定|待确认|待解决|未决|开放|遗留)(?:的?问题|事项)/,
    wanted: "Move its answer into the spec, then remove the question.",
  },
  complexity: {
    name: "Complexity",
    titles: /^complexity\b|^(?:复杂度|複雜度|复杂性)/,
    wanted:
      "Write L2 for new domain concepts, new storage, a flow across services, many endpoints or hard non-functional needs, and otherwise L1.",
  },
  decisions: {
    name: "Decisions",
    titles: /^(?:key |design )?decisions\b|^(?:设计|关键)?(?:决策|决定)/,
    wanted: "List each choice with its reason.",
  },
  tasks: {
    name: "Tasks",
    titles:
      /^(?:implementation |development |dev )?(?:tasks\b|task (?:list|breakdown)\b)|^(?:开发|实施|实现)?(?:任务|任務)(?! ?[\d一二三四五六七八九十])/,
    wanted: "List the work, with one item or subheading for each task.",
  },
  summary: {
    name: "Summary",
    titles: /^(?:summary|overview|description|what)\b|^(?:摘要|概述|概要|总结|变更|描述)/,
    wanted: "Say what this changes, and why.",
  },
  testing: {
    name: "Testing",
    titles: /\b(?:tests?|testing|tested|verification)\b|测试|測試|验证/,
    wanted: "Say which checks ran.",
  },
} satisfies Record<string, SectionRule>;

/** The document's own name, which may hold any section's word. */
export function documentTitle(lines: readonly OutlineLine[]): OutlineLine | undefined {
  const tops = lines.filter(({ level }) => level === 1);
  return tops.length === 1 && tops[0] === lines.find(({ level }) => level) ? tops[0] : undefined;
}

/** Each section of that kind, with its subsections. One of the `others` ends it at any level. */
export function findSections(
  lines: readonly OutlineLine[],
  rule: SectionRule,
  others: readonly SectionRule[] = [],
): DocumentSection[] {
  const title = documentTitle(lines);
  const sections: DocumentSection[] = [];
  let open: DocumentSection | undefined;
  for (const line of lines) {
    if (line.level && line !== title) {
      const is = ({ titles }: SectionRule): boolean => titles.test(headingWords(line));
      const isOther = !is(rule) && others.some(is);
      if (isOther || line.level <= (open?.heading.level ?? 0)) open = undefined;
      if (!open && is(rule)) {
        open = { heading: line, body: [] };
        sections.push(open);
        continue;
      }
    }
    open?.body.push(line);
  }
  return sections;
}
