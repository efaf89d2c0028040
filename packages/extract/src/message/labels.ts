const NAMES = {
  decision: "decision|decisions|decided|决策|决定|決策|決定",
  reason: "reason|reasons|reasoning|rationale|why|motivation|原因|理由|动机|動機|为什么",
  rejected:
    "alternatives|alternative|alternatives considered|rejected|rejected alternatives|rejected alternative|" +
    "备选|备选方案|替代方案|其他方案|否决|否决方案|被否决的方案|放弃方案|放弃的方案|備選|備選方案",
  tradeoff: "tradeoff|tradeoffs|trade off|trade offs|权衡|取舍|權衡",
  assumption: "constraint|constraints|assumption|assumptions|约束|假设|前提|約束|假設",
  effect: "side effect|side effects|consequence|consequences|impact|副作用|影响|影響",
  breaking: "breaking change|breaking changes|破坏性变更|不兼容变更",
  risk: "risk|risks|scope risk|风险|風險",
  supersedes: "supersedes|取代",
  bug: "bug|bugs|symptom|symptoms|problem|问题|缺陷|现象|症状|故障|問題|現象",
  cause: "root cause|rootcause|cause|根因|根本原因|问题原因",
  fix: "fix|solution|修复|修复方案|修复方法|解决|解决方案|解决方法|解决办法|修復",
  lesson: "lesson|lessons|lesson learned|lessons learned|教训|经验|经验教训|教訓",
  files: "files|file|文件|相关文件|涉及文件|檔案",
} as const;

export type LabelField = keyof typeof NAMES;

export interface Label {
  field: LabelField;
  /** The label as it was typed, without its marks. */
  name: string;
  /** What follows on the same line. */
  value: string;
  /** Bold, a bullet or a heading: nobody wrote this by wrapping a sentence. */
  marked: boolean;
  /** A Markdown heading on a line of its own, whose value runs to the next heading. */
  isHeading: boolean;
}

const INLINE =
  /^(#{1,6} |[-*+•] {1,3}|\d{1,3}[.)、] {0,3})?(\*\*|__|\*|_|【)?([a-z\u4e00-\u9fff][a-z\u4e00-\u9fff _-]{0,30}?)(?: ?#?\d{1,2})?(?:(?:\*\*|__|\*|_)? ?[:：]|】[:：]?)/i;
const ALONE = /^(?:#{1,6} {1,3}(?:\*\*)?|\*\*)([^*:：]{1,30})(?:\*\*)?$/;

let fields: Map<string, LabelField> | undefined;

function fieldNamed(name: string): LabelField | undefined {
  fields ??= new Map(
    (Object.keys(NAMES) as LabelField[]).flatMap((field) =>
      NAMES[field].split("|").map((alias) => [alias, field]),
    ),
  );
  return fields.get(name.toLowerCase().replace(/[ _-]+/g, " "));
}

/** Reads `Reason: …`, `- **reason**：…`, `**Reason:** …`, `### Reason` and the like. */
export function readLabel(line: string): Label | undefined {
  const text = line.trim();
  if (!/[:：】]|^[#*]/.test(text)) return undefined;
  const inline = INLINE.exec(text);
  const name = (inline?.[3] ?? ALONE.exec(text)?.[1])?.trim();
  const field = name && fieldNamed(name);
  if (!field) return undefined;
  if (!inline) return { field, name, value: "", marked: true, isHeading: text[0] === "#" };
  const [whole, lead, mark] = inline;
  let value = text.slice(whole.length);
  // `file://…` and `Bug::new` only look like labels.
  if (/^(?:\/\/|:)/.test(value)) return undefined;
  if (mark && mark !== "【") {
    const isClosed = /[*_] ?[:：]$/.test(whole);
    if (!isClosed && value.startsWith(mark)) value = value.slice(mark.length);
    else if (!isClosed && value.endsWith(mark)) value = value.slice(0, -mark.length);
  }
  return {
    field,
    name,
    value: value.trim(),
    marked: Boolean(lead || mark),
    isHeading: text[0] === "#" && !value.trim(),
  };
}

function afterBackslashes(line: string): string {
  return line.trimStart().replace(/^\\+/, "");
}

/** Puts a backslash before a line of a value that would otherwise be read as a label. */
export function escapeLabel(line: string): string {
  return readLabel(afterBackslashes(line)) ? line.replace(/^\s*/, "$&\\") : line;
}

export function unescapeLabel(line: string): string {
  return line.trimStart().startsWith("\\") && readLabel(afterBackslashes(line))
    ? line.replace("\\", "")
    : line;
}
