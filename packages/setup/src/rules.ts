import { readBytes, type SetupChanges } from "./changes.ts";

const linesIn = (text: string): string[] =>
  text
    .replace(/^\xef\xbb\xbf/, "")
    .split("\n")
    .map((line) => line.trim());

/** Appends to a .gitignore or an attributes file the rules that it lacks. */
export function addRules(changes: SetupChanges, path: string, rules: readonly string[]): void {
  const before = changes.read(path) ?? "";
  const missing = rules.filter((rule) => !linesIn(before).includes(rule));
  if (missing.length === 0) return;
  const end = before.includes("\r\n") ? "\r\n" : "\n";
  const gap = before && !before.endsWith("\n") ? end : "";
  changes.write(path, `${before}${gap}${missing.join(end)}${end}`);
}

export function hasRules(text: string | undefined, rules: readonly string[]): boolean {
  const lines = linesIn(text ?? "");
  return rules.every((rule) => lines.includes(rule));
}

export function removeRules(changes: SetupChanges, path: string, rules: readonly string[]): void {
  const before = readBytes(path) ?? "";
  const after = before
    .split(/(?<=\n)/)
    .filter((line) => !rules.includes(line.trim()))
    .join("");
  if (after === before) return;
  if (after) changes.write(path, after);
  else changes.remove(path);
}
