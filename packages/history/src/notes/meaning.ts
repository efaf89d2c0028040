import { posix } from "node:path";
import type { Redactor } from "@whytrail/redact";
import { type Findings, newDecision } from "../extract/findings.ts";
import { assemble, entitle, withContrasts } from "../extract/message/assemble.ts";
import { readStatement } from "../extract/message/prose.ts";
import { readSections } from "../extract/message/sections.ts";
import { BULLET, joinParagraphs } from "../extract/message/text.ts";
import type { Decision } from "../schema.ts";
import type { Block } from "./blocks.ts";
import { composeNote } from "./compose.ts";
import type { Note, NoteInput } from "./types.ts";

/** The whole note is redacted before it is parsed: a secret may span lines. */
export function readNote({ id, time, text: unredacted }: Block, branch: string, redactor: Redactor): Note {
  const text = redactor.text(unredacted);
  return { id, branch, time, text, ...readText(text) };
}

/** What a note would add to an entry, without storing it. */
export function noteFindings(input: NoteInput, redactor: Redactor): Findings {
  return readText(composeNote(input, redactor)).findings;
}

function readText(text: string): Pick<Note, "files" | "findings"> {
  const sections = readSections(text);
  const findings = assemble(sections, "note");
  const listed: string[] = [];
  const loose: string[] = [];
  for (const { field, name, value } of sections) {
    const paths = field === "files" ? readPaths(value) : undefined;
    for (const path of paths ?? []) listed.push(path);
    if (field === "prose") loose.push(value);
    else if (field === "files" && !paths) loose.push(`${name}: ${value}`);
  }
  const prose = loose.filter((part) => !/^[-*_]{3,}$/.test(part)).join("\n\n");
  const [bug] = findings.bugs;
  if (bug && !bug.symptom && findings.decisions.length === 0) bug.symptom = prose;
  else if (prose) addProse(findings.decisions, prose);
  const [first] = findings.decisions;
  if (first && !first.title) first.title = readStatement(bug?.fix || bug?.symptom || firstSaid(first)).title;
  findings.decisions = findings.decisions.map((decision, at) =>
    withContrasts(decision, at === 0 ? prose : ""),
  );
  const files = [...new Set(listed)];
  if (files.length > 0) for (const item of [...findings.decisions, ...findings.bugs]) item.files = files;
  return { files, findings };
}

/** Free text is a decision of its own, unless a label names one: then it is more of that one's reason. */
function addProse(decisions: Decision[], prose: string): void {
  const first = decisions[0] ?? newDecision({ title: "", source: "note" });
  decisions[0] = first;
  if (first.title) first.rationale = joinParagraphs(first.rationale, prose);
  else entitle(first, prose);
}

function firstSaid({ rationale, rejected_alternatives: [rejected], risk, ...lists }: Decision): string {
  if (rejected) return `Rejected: ${rejected.option}`;
  return rationale || risk || (lists.assumptions[0] ?? lists.tradeoffs[0] ?? lists.side_effects[0] ?? "");
}

const PATH_ITEM = /"((?:[^"\\\n]|\\.){1,4096})"|`([^`\n]{1,4096})`|([^\s,，、;；][^\n,，、;；]*)/g;

/** The paths in a `Files:` value. Undefined for words such as "none" or "all of the parser": no commit would match. */
function readPaths(value: string): string[] | undefined {
  if (/^(?:none|n\/a|-|无)$/i.test(value)) return undefined;
  const list = value
    .split("\n")
    .map((line) => line.replace(BULLET, ""))
    .join("\n");
  const paths: string[] = [];
  for (const [whole, quoted, code, bare] of list.matchAll(PATH_ITEM)) {
    const words = bare?.trim().split(/\s+/) ?? [];
    const pathLike = words.filter((word) => /[./\\]\w|\/$/.test(word));
    if (quoted) paths.push(unquote(whole));
    else if (code) paths.push(code.replaceAll("\\", "/"));
    else if (words.length === 1 || pathLike.length === words.length)
      for (const word of words) paths.push(word.replaceAll("\\", "/"));
    else if (/^[^()]*\.\w{1,8}$/.test(words.join(" "))) paths.push(words.join(" ").replaceAll("\\", "/"));
    else return undefined;
  }
  return paths.map((path) => posix.normalize(path).replace(/(?<=.)\/$/, ""));
}

function unquote(quoted: string): string {
  try {
    return String(JSON.parse(quoted));
  } catch {
    return quoted.slice(1, -1).replaceAll("\\", "/");
  }
}
