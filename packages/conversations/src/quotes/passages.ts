import { excerpt, isOwnStatement, plain, weight } from "./excerpt.ts";
import { givesMotive, givesPurpose, isDiagnosis, tellsOfHarm } from "./motive.ts";
import { anyPhrase } from "./phrases.ts";
import { type Heading, type Role, readHeading } from "./roles.ts";
import { isWithin, LABEL_LEVEL, readSections, type Section, wholeText } from "./sections.ts";

export interface Rejected {
  option: string;
  reason: string;
}

/** What one plan or message, or one of its parts, says about one matter. */
export interface Passage {
  /** Empty when the text has no heading that names the matter. */
  title: string;
  problem: string;
  cause: string;
  why: string;
  fix: string;
  rejected: Rejected[];
  /** All that was written on the matter, code included. It is compared with the commit, and never stored. */
  about: string;
  /** The text deals with other matters too, as a review does. */
  isOneOfSeveral: boolean;
}

type Labelled = Section & { heading: Heading };

const SHORTEST_REASON = 40;
const LONGEST_TITLE = 110;
const LONGEST_SIDE_NOTE = 240;
const MOST_REJECTED = 4;
/** A text with more is an audit or a catalogue, and no commit's reason. */
const MOST_LABELS = 40;
const LABEL_MARKS = ["#", "**", "__", "【"].concat(
  ["Cause", "cause", "Problem", "Why", "根因", "原因"].flatMap((word) => [`${word}:`, `${word}：`]),
);
const GENERIC_TITLE =
  /^(?:(?:implementation |final )?(?:plan|summary)(?: of .*)?|(?:code |pr )?review.*|analysis|findings|overview|changes(?: made)?|approach|done|fixed|phase \d.*|计划|方案|总结|分析)?[.!]?$/i;
const OPTION = /^(?:option|scenario|alternative|approach|方案|选项) ?[a-z\d一二三四](?![a-z])/;
const NUMBERED = /^(?:#?\d|(?:bug|issue|problem|finding|comment) #?\w\b)/;
const listsFindings = anyPhrase(
  "^(critical|important|major|minor|high|medium|low)",
  "(*review*|findings|issues|审查|评审)",
);
const namesWinner = anyPhrase("(chosen|selected|recommended|采用|推荐)");

function titleOf(name: string): string {
  if (!name) return "";
  const title = plain(name)
    .replace(
      /^(?:(?:implementation )?plan|summary|fixed|计划|方案|(?:bug|issue|problem|step|fix) #?\d+) ?(?:[:：]|[-—] ) ?|^\d+[.)] /i,
      "",
    )
    .replace(/(?: [-—–:])?(?: implementation plan| plan| implementation)$/i, "");
  const isUsable = weight(title) <= LONGEST_TITLE && isOwnStatement(title) && /[ \u4e00-\u9fff]/.test(title);
  return isUsable && !GENERIC_TITLE.test(title) && !readHeading(title)?.topic.match(/^$/) ? title : "";
}

/** "Redis: it needs a server", "**Redis** — it needs a server" */
function rejectedItem(item: string): Rejected[] {
  const [, option = "", reason = ""] =
    /^\*\*([^*]{2,100}?)[:：.]?\*\*\s?[-—–:：]?(.+)/.exec(item) ??
    /^(.{2,100}?)(?:: |：| [-—–] )(.+)/.exec(item) ??
    [];
  return [{ option, reason: excerpt([{ kind: "paragraph", text: reason }], LONGEST_SIDE_NOTE) }];
}

function rejectedIn(section: Labelled, all: Section[]): Rejected[] {
  const { heading, name, blocks, parent } = section;
  // What makes an option tempting is not why it lost.
  const start = blocks.findIndex(
    ({ text }) => !/\b(?:(?:might|may|would) seem|tempting)\b|看似|看起来/.test(text),
  );
  const isLeadInLost = start > 0 && blocks[start]?.kind === "item";
  const reason = start < 0 || isLeadInLost ? "" : excerpt(blocks.slice(start), LONGEST_SIDE_NOTE);
  if (heading.role === "rejected") {
    const named = /^(?:why not (?:just )?|为什么不)(.+?)[?？]?$/i.exec(name)?.[1];
    const above = all[all.indexOf(section) - 1] ?? parent;
    return [{ option: named ?? (above && readHeading(above.name)?.topic) ?? "", reason }];
  }
  // "Alternative: X" may be an offer. It counts only with a "Rejected because" after it.
  if (heading.role !== "alternatives" || /^alternative(?::|$)/i.test(name)) return [];
  if (heading.topic) return [{ option: heading.topic, reason }];
  const parts = all.filter((one) => one.parent === section && !readHeading(one.name));
  return [
    ...blocks.flatMap(({ kind, text }) => (kind === "item" ? rejectedItem(text) : [])),
    ...parts.map((part) => ({ option: part.name, reason: excerpt(part.blocks, LONGEST_SIDE_NOTE) })),
  ];
}

/** Labels belong together until one repeats, or until they stand under another heading. */
function byMatter(labelled: Labelled[]): Labelled[][] {
  const matters: Labelled[][] = [];
  for (const section of labelled) {
    const { role, topic, isNumbered } = section.heading;
    const current = matters.at(-1) ?? [];
    const [first] = current;
    const isAside = role === "rejected" || role === "alternatives";
    const repeats = current.some(({ heading }) => heading.role === role);
    const isBeside =
      first && (section.parent === first.parent || current.some((one) => section.parent === one));
    if (first && (isAside || (isBeside && !repeats && !(isNumbered && topic)))) current.push(section);
    else matters.push([section]);
  }
  return matters;
}

/** The labelled passages of a plan or a message. Only a plan's context is a reason: in a message it is an aside. */
export function readPassages(markdown: string, isPlan: boolean): Passage[] {
  if (!LABEL_MARKS.some((mark) => markdown.includes(mark))) return [];
  const sections = readSections(markdown, (name) => readHeading(name) !== undefined);
  const found = sections.flatMap((section) => {
    const heading = readHeading(section.name);
    return heading && (isPlan || heading.role !== "context") ? [Object.assign(section, { heading })] : [];
  });
  // These say less than a problem or a cause does, and must not make one look like one of several.
  const isWeak = ({ heading }: Labelled): boolean => heading.role === "before" || heading.role === "choices";
  const strong = found.filter((one) => !isWeak(one));
  const labelled = strong.some(({ heading }) => heading.role !== "fix") ? strong : found;
  if (labelled.length > MOST_LABELS) return [];
  const matters = byMatter(labelled).filter((matter) => matter.some(({ heading }) => heading.role !== "fix"));
  return matters.flatMap((matter) => {
    const [first] = matter;
    if (!first?.parent) return [];
    const under = (role: Role, longest?: number): string => {
      const section = matter.find(({ heading }) => heading.role === role);
      // A list of decisions mostly says what was built. Each item stands alone, so only those that say why are kept.
      const blocks = (section?.blocks ?? []).filter(
        ({ kind, text }) => role !== "choices" || (kind === "item" && givesPurpose(text)),
      );
      const text = excerpt(blocks, longest);
      return weight(text) >= SHORTEST_REASON ? text : "";
    };
    const { parent } = first;
    // The problem of an option is no problem of the code.
    if (parent.name && OPTION.test(parent.name.toLowerCase())) return [];
    const isListed =
      parent.name !== "" && (listsFindings(parent.name) || NUMBERED.test(parent.name.toLowerCase()));
    const sharesParent = matters.some((other) => other !== matter && other[0]?.parent === parent);
    const scope = sharesParent && first.level >= LABEL_LEVEL ? matter : [parent];
    return {
      title: titleOf(first.heading.topic) || titleOf(parent.name),
      problem: [under("problem") || [under("before")].find(tellsOfHarm) || ""].find(isDiagnosis) ?? "",
      cause: [under("cause")].find(isDiagnosis) ?? "",
      why: [under("context")].find(givesMotive) ?? (under("why") || under("choices")),
      // A list of changed files is what the diff shows.
      fix: under("fix", LONGEST_SIDE_NOTE).replace(/^- .*/s, ""),
      rejected: matter
        .flatMap((section) => rejectedIn(section, sections))
        .map(({ option, reason }) => ({ option: plain(option), reason }))
        .filter(({ option, reason }) => option && reason && isOwnStatement(option))
        .filter(({ option, reason }) => !namesWinner(`${option} ${reason}`))
        .slice(0, MOST_REJECTED),
      about: sections
        .filter((section) => scope.some((outer) => isWithin(section, outer)))
        .map(wholeText)
        .join("\n"),
      isOneOfSeveral:
        (isListed && !(isPlan && parent.level <= 1)) ||
        first.heading.isNumbered ||
        (isPlan ? parent.level > 1 : matters.length > 1),
    };
  });
}
