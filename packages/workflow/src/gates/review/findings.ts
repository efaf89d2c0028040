import { posix } from "node:path";
import { excerpt } from "@whytrail/system/wording";
import type { GateFinding } from "../../schema.ts";

const LONGEST_TEXT = 2000;

export const mustFix = <T extends Pick<GateFinding, "severity">>(findings: readonly T[]): T[] =>
  findings.filter(({ severity }) => severity === "must-fix");

/** Models write `./a.js:3`, `b/a.js` from a diff, a bare name or an absolute path. Nothing outside the project is a file. */
export function projectPath(given: string | undefined, known: readonly string[]): string | undefined {
  if (!given?.trim() || given.length > 500) return undefined;
  const path = posix.normalize(
    given
      .trim()
      .replaceAll("\\", "/")
      .replace(/^`|`$/g, "")
      .replace(/:\d+(?:[:-]\d+)?$/, ""),
  );
  if (known.includes(path)) return path;
  const isOutside = /^(?:[/~]|[a-z]:|\.\.(?:\/|$))/i.test(path);
  const [longest] = known
    .filter((file) => (isOutside ? path.endsWith(`/${file}`) : [`a/${file}`, `b/${file}`].includes(path)))
    .sort((a, b) => b.length - a.length);
  if (longest || isOutside) return longest;
  const [only, other] = known.filter((file) => file.endsWith(`/${path}`));
  if (only && !other) return only;
  return /^(?:\.|n\/a|none)$|\/$|[*,]/i.test(path) ? undefined : path;
}

/**
 * The same words about the same place are one finding, at its highest severity. Two wordings of one fault stay apart,
 * and go to the same fixer. The order is by file and line.
 */
export function mergeFindings(findings: readonly GateFinding[], known: readonly string[]): GateFinding[] {
  const merged: { words: string; finding: GateFinding }[] = [];
  for (const { severity, text, by, ...place } of findings) {
    const file = projectPath(place.file, known);
    const line = file && place.line !== undefined && place.line > 0 ? place.line : undefined;
    // Operators stay, since "use <" and "use <=" are different advice.
    const words = text
      .toLowerCase()
      .replace(/[\s.,;:`'"]+/g, " ")
      .trim();
    const twin = merged.find(
      (one) =>
        one.words === words &&
        one.finding.file === file &&
        (!line || !one.finding.line || one.finding.line === line),
    )?.finding;
    if (twin) {
      twin.by = [...new Set([...twin.by, ...by])];
      if (severity === "must-fix") twin.severity = severity;
      if (line) twin.line = line;
    } else {
      const finding = {
        severity,
        text: excerpt(text.trim(), LONGEST_TEXT),
        ...(file && { file }),
        ...(line && { line }),
        by,
      };
      merged.push({ words, finding });
    }
  }
  return merged.map(({ finding }) => finding).sort(byPlace);
}

function byPlace(
  { file: one = "", line = 0 }: GateFinding,
  { file: other = "", line: next = 0 }: GateFinding,
): number {
  return one === other ? line - next : one < other ? -1 : 1;
}

/** Findings without a file are under undefined. */
export function groupByFile(findings: readonly GateFinding[]): Map<string | undefined, GateFinding[]> {
  const groups = new Map<string | undefined, GateFinding[]>();
  for (const finding of findings) groups.set(finding.file, [...(groups.get(finding.file) ?? []), finding]);
  return groups;
}

export const findingsList = (findings: readonly GateFinding[]): string =>
  findings
    .map(({ file, line, text }) => `- ${file ? `${file}${line ? `:${line}` : ""}: ` : ""}${text}`)
    .join("\n");
