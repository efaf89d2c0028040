import type { Bug, ContextEntry, Decision } from "@whytrail/history";
import { cleanPath } from "../build/entries/entry-text.ts";

/** Whether a path that an entry lists (a file, a folder or a glob) is, holds or lies in `name`. */
function covers(listed: string, name: string): boolean {
  const path = cleanPath(listed);
  if (!path || !name) return name === "";
  if (path === name || name.startsWith(`${path}/`) || path.startsWith(`${name}/`)) return true;
  if (!path.includes("*")) return false;
  const isAnyDepth = path.includes("**") || !path.includes("/");
  return (isAnyDepth || path.split("/").length === name.split("/").length) && matchesGlob(path, name);
}

/** Matches a glob without a regular expression, which a pattern with many stars could stall. */
function matchesGlob(pattern: string, name: string): boolean {
  const [first = "", ...middle] = pattern.replaceAll("**/", "*").split("*");
  const last = middle.pop() ?? "";
  if (!name.startsWith(first)) return false;
  let at = first.length;
  for (const part of middle) {
    at = name.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return name.length - last.length >= at && name.endsWith(last);
}

export function listsAnyPath(files: readonly string[], names: readonly string[]): boolean {
  return names.some((name) => {
    const clean = cleanPath(name);
    return files.some((file) => covers(file, clean));
  });
}

export function allFiles({ changes, decisions, bugs }: ContextEntry): string[] {
  return [...changes.files, ...[...decisions, ...bugs].flatMap(({ files }) => files ?? [])];
}

export function keepFindings<Entry extends ContextEntry>(
  entry: Entry,
  isKept: (finding: Decision | Bug) => boolean,
): Entry {
  return { ...entry, decisions: entry.decisions.filter(isKept), bugs: entry.bugs.filter(isKept) };
}

/** Quoted from a comment or docstring, and so about the code beside it. A changelog speaks of the whole commit. */
export function isFromComment({ source, quoted_from }: Decision | Bug): boolean {
  return source === "comment" && ["comment", "docstring"].includes(quoted_from?.place ?? "comment");
}

/** In a commit of more files, a test or a page of docs may be about any of them. */
const FEW_FILES = 5;

const longWords = (text: string): string[] =>
  text.match(/\p{Lu}?\p{Ll}{4,}|\p{Lu}{4,}|\p{Script=Han}{2}/gu)?.map((word) => word.toLowerCase()) ?? [];

/** Whether a quote from the tests or docs of a large commit shares no word with the code that was asked about. */
export function isAboutOtherCode(
  finding: Decision | Bug,
  { changes }: ContextEntry,
  code: () => string,
): boolean {
  const place = finding.quoted_from?.place;
  if ((place !== "test" && place !== "docs") || changes.files.length <= FEW_FILES) return false;
  const said = new Set(
    longWords("title" in finding ? `${finding.title} ${finding.rationale}` : finding.root_cause),
  );
  return !longWords(code()).some((word) => said.has(word));
}

/** Leaves out the decisions and bugs that name their files, and none of these. */
export function narrowTo<Entry extends ContextEntry>(entry: Entry, names: readonly string[]): Entry {
  return keepFindings(entry, ({ files }) => !files?.length || listsAnyPath(files, names));
}

/** A squash repeats its parts' findings, and only the parts know which files each was about. */
export function withoutParts<Entry extends ContextEntry>(squash: Entry, parts: ContextEntry[]): Entry {
  const wording = (finding: Decision | Bug): string =>
    "title" in finding
      ? `${finding.title}\0${finding.rationale}`
      : `${finding.symptom}\0\0${finding.root_cause}`;
  const told = new Set(parts.flatMap(({ decisions, bugs }) => [...decisions, ...bugs].map(wording)));
  return keepFindings(squash, (finding) => !told.has(wording(finding)));
}

/**
 * Whether a finding says why. One that someone stated counts even as a single sentence. One read from a diff, or a
 * bug read from a `fix:` subject, only says what was done, unless it has more.
 */
function isReasoned(finding: Decision | Bug): boolean {
  if (!("title" in finding)) {
    const isStated = [undefined, "note", "conversation"].includes(finding.source);
    return isStated || Boolean(finding.root_cause || finding.lesson);
  }
  const { source, rationale, rejected_alternatives, tradeoffs, assumptions } = finding;
  if (source !== "diff") return true;
  return rationale !== "" || rejected_alternatives.length + tradeoffs.length + assumptions.length > 0;
}

export function entryGivesReason({ decisions, bugs }: ContextEntry): boolean {
  return decisions.some(isReasoned) || bugs.some(isReasoned);
}
