const NAMES = {
  status: "status|状态|狀態",
  propose: "propose|proposal|提案|提议|提議|方案",
  challenge: "challenge|challenges|质疑|質疑|挑战|挑戰|反驳|反駁",
  respond: "respond|response|回应|回應|回复|回覆|答复|答覆|响应",
  notes: "notes|备注|備註|说明|說明|笔记|注释",
  verdict: "verdict|final verdict|结论|結論|裁决|裁決|裁定|判定",
  blocked: "blocked",
} as const;

export type ReplyLabel = keyof typeof NAMES;

export interface ReplySection {
  field: ReplyLabel;
  /** The label as it was typed, without its marks. */
  name: string;
  /** The first is what follows the label on its own line. */
  lines: string[];
  indent: number;
  isBullet: boolean;
}

const FIELDS = new Map(
  (Object.keys(NAMES) as ReplyLabel[]).flatMap((field) =>
    NAMES[field].split("|").map((name) => [name, field]),
  ),
);
const LEAD = /^(?:([-*+•] {1,3}|\d{1,2}[.)、] {0,3})|#{1,6} {1,3})?/;
const LABEL =
  /^([*_`]{1,3}|[【[])?([a-z ]{4,13}?|[\u4e00-\u9fff]{2})(?: ?[(（][\u4e00-\u9fff]{2}[)）])?(?:([*_`]{1,3}|[】\]])?[ \t]{0,3}[:：]|(】))/i;
const HEADING = /^(?:#{1,6} {1,3}\*{0,2}|\*\*)([^*]{2,13})\*{0,2}$/;
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
const CLOSING_VERDICT = /(?<=[.。;；|] {0,3})\*{0,2}VERDICT\*{0,2}[:：][* ]{0,4}[a-z]{4,8}[*.]{0,3}$/;
/** Words with which a plan in Chinese heads its own paragraphs. */
const EVERYDAY = /^(?:方案|说明|說明|结论|結論|挑战|挑戰|响应)$/;
const BODIES: readonly ReplyLabel[] = ["propose", "challenge", "respond"];

/** A reply's labelled parts, in order, and the words outside them. A label in a code block, a quotation or a nested list is part of a value. */
export function readReplySections(text: string): { sections: ReplySection[]; unlabelled: string } {
  const sections: ReplySection[] = [];
  const { lines, around } = splitLines(text);
  let fence: string | undefined;
  for (const line of lines) {
    const open = sections.at(-1);
    const bare = line.trim();
    const marks = FENCE.exec(bare)?.[0];
    const section = fence || marks ? undefined : readLabel(line);
    if (!fence) fence = marks;
    else if (marks === bare && marks.startsWith(fence)) fence = undefined;
    if (section && !(open && isNested(section, open))) sections.push(section);
    else (open?.lines ?? around).push(line);
  }
  return { sections, unlabelled: around.join("\n") };
}

function splitLines(text: string): { lines: string[]; around: string[] } {
  const lines = text.split(/\r\n|[\n\r\u2028\u2029]/);
  const fences = lines.flatMap((line, at) => (FENCE.test(line.trim()) ? [at] : []));
  const [first = 0, last = 0] = fences;
  const [inside, around] = [lines.slice(first + 1, last), lines.toSpliced(first, last - first + 1)];
  const isFenced = fences.length === 2 && isWholeReply(inside, around);
  const split = (isFenced ? inside : lines).flatMap((line) => {
    const at = line.trimStart().startsWith(">") ? -1 : line.trimEnd().search(CLOSING_VERDICT);
    return at > 0 && readLabel(line)?.field !== "verdict" ? [line.slice(0, at), line.slice(at)] : [line];
  });
  return { lines: split, around: isFenced ? around : [] };
}

/** With words around it, a code block is the reply only if it is in full form, and they hold no label. */
function isWholeReply(inside: readonly string[], around: readonly string[]): boolean {
  if (!around.join("").trim()) return true;
  return readLabel(inside[0] ?? "")?.field === "status" && !around.some(readLabel);
}

function readLabel(line: string): ReplySection | undefined {
  const bare = line.trim();
  if (!/[:：】#*]/.test(bare)) return undefined;
  const [lead = "", bullet] = LEAD.exec(bare) ?? [];
  const [label, opening = "", name = HEADING.exec(bare)?.[1], closing] =
    LABEL.exec(bare.slice(lead.length)) ?? [];
  const field = FIELDS.get(name?.trim().toLowerCase() ?? "");
  if (!field || !name) return undefined;
  // `status` is a name in code.
  if (opening.includes("`") && name !== name.toUpperCase()) return undefined;
  let value = label ? bare.slice(lead.length + label.length).replace(/^[:：]/, "") : "";
  if (/^[*_`]/.test(opening) && !closing) {
    if (value.startsWith(opening)) value = value.slice(opening.length);
    else if (value.endsWith(opening)) value = value.slice(0, -opening.length);
  }
  const indent = line.slice(0, line.length - line.trimStart().length).replaceAll("\t", "    ").length;
  return { field, name, lines: [value], indent, isBullet: Boolean(bullet) };
}

/** An architect may well list "- Challenge: …" and "- Response: …" inside its response. */
function isNested(section: ReplySection, open: ReplySection): boolean {
  if (open.field === "status" || open.field === "verdict") return false;
  // A plan may speak of blocked jobs, and a challenge of a blocked release.
  if (section.field === "blocked" && (section.isBullet || section.name !== "BLOCKED")) return true;
  const isPlan = open.field === "propose" || open.field === "respond";
  if (isPlan && EVERYDAY.test(section.name) && (section.field === "verdict" || /^[a-z]/i.test(open.name)))
    return true;
  // A plan may list the columns of a table.
  if (isPlan && section.isBullet && !open.isBullet && /^(?:[sS]tatus|notes)$/.test(section.name)) return true;
  if (section.indent - open.indent >= (section.isBullet ? 2 : 4)) return true;
  return section.isBullet && !open.isBullet && BODIES.includes(section.field) && BODIES.includes(open.field);
}
