import type { Deliverable, DeliverableProblem } from "./catalog.ts";
import { readDecisions } from "./decisions.ts";
import { type OutlineLine, readOutline, withoutCode } from "./outline.ts";
import { ownWords, PLACEHOLDER, saysNone } from "./own-words.ts";
import { readPlan } from "./plan.ts";
import { documentTitle, findSections, SECTIONS, type SectionRule } from "./sections.ts";

const UNDECIDED =
  /\b(?:tbd|tbc|to be (?:determined|decided)|needs clarification)\b|\b(?:todo|fixme)(?=[:：)\]]|\.?$)|[?？]{3}|待定|待补充|待确认(?![\p{L}])/iu;

export const stillTemplate = ({ purpose }: Deliverable): DeliverableProblem => ({
  text: `It is still the template. Fill in ${purpose}.`,
});

export const placeholderLeft = (placeholder: string, line: number): DeliverableProblem => ({
  text: `The placeholder ${placeholder} is left. Replace it with your own words.`,
  line,
});

export function documentProblems(deliverable: Deliverable, text: string): DeliverableProblem[] {
  const { file, template, sections = [] } = deliverable;
  const lines = readOutline(text);
  const isOwn = ownWords(template);
  const title = documentTitle(lines);
  const written = lines.filter((line) => line !== title && isOwn(line) && !saysNone(line));
  const plan = file === "plan.md" ? readPlan(text) : undefined;
  if (written.every(({ level }) => level) && !plan?.tasks.length) return [stillTemplate(deliverable)];

  const problems = [
    ...lines.flatMap((line) =>
      (withoutCode(line).match(PLACEHOLDER) ?? []).map((one) => placeholderLeft(one, line.number)),
    ),
    ...lines.flatMap((line) => (file === "spec.md" || isOnlyUndecided(line) ? undecided(line) : [])),
    ...sections.flatMap((rule) => sectionProblems(lines, rule, [...sections, SECTIONS.questions], isOwn)),
    ...(file === "spec.md" ? openQuestions(lines, sections, isOwn) : []),
  ];
  if (plan) problems.push(...readDecisions(text).problems);
  if (plan && !plan.complexity)
    problems.push(sectionLacking(lines, SECTIONS.complexity, "No complexity is chosen."));
  if (plan?.tasks.length === 0) problems.push(sectionLacking(lines, SECTIONS.tasks, "There are no tasks."));
  if (file === "pr.md" && !(lines[0]?.level === 1 && /[\p{L}\p{N}]/u.test(lines[0].text)))
    problems.push({
      text: 'It has no title. Start it with "# " and the title of the pull request.',
      line: 1,
    });
  return problems;
}

const isOnlyUndecided = ({ text }: OutlineLine): boolean =>
  text.length < 40 && !/\p{L}/u.test(text.replace(UNDECIDED, ""));

function undecided(line: OutlineLine): DeliverableProblem[] {
  const word =
    line.level && SECTIONS.questions.titles.test(line.text) ? null : UNDECIDED.exec(withoutCode(line));
  if (!word) return [];
  const text = `"${word[0]}" leaves something undecided. Decide it, or put the word in backticks if it is meant literally.`;
  return [{ text, line: line.number }];
}

function sectionLacking(lines: OutlineLine[], rule: SectionRule, problem: string): DeliverableProblem {
  const [section] = findSections(lines, rule);
  return section
    ? { text: `${problem} ${rule.wanted}`, line: section.heading.number }
    : { text: `The section "${rule.name}" is missing. Add the heading "## ${rule.name}". ${rule.wanted}` };
}

function sectionProblems(
  lines: OutlineLine[],
  rule: SectionRule,
  others: readonly SectionRule[],
  isOwn: (line: OutlineLine) => boolean,
): DeliverableProblem[] {
  const body = findSections(lines, rule, others).flatMap((section) => section.body);
  const isFilled = body.some((line) => isOwn(line) && (rule.mayBeNone || !saysNone(line)));
  return isFilled ? [] : [sectionLacking(lines, rule, `The section "${rule.name}" is not filled in.`)];
}

function openQuestions(
  lines: OutlineLine[],
  others: readonly SectionRule[],
  isOwn: (line: OutlineLine) => boolean,
): DeliverableProblem[] {
  let isSettled = false;
  return findSections(lines, SECTIONS.questions, others)
    .flatMap(({ body }) => body)
    .filter((line) => {
      // What is indented belongs to the line above.
      if (/^\s/.test(line.text) && isSettled) return false;
      isSettled = saysNone(line) || /^\W{0,9}(?:\[x\]|none[.:;,]|无[。，])/i.test(line.text);
      return !isSettled && isOwn(line);
    })
    .map(({ number }) => ({ text: `A question is still open. ${SECTIONS.questions.wanted}`, line: number }));
}
