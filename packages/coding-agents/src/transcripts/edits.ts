import { isAbsolute, resolve } from "node:path";
import type { Edit } from "../transcript-types.ts";

export type Change = Pick<Edit, "added" | "removed">;

export function linesOf(content: string): string[] {
  const lines = content.split(/\r?\n/);
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

function without(lines: string[], others: string[]): string[] {
  if (others.length === 0) return lines;
  const counts = new Map<string, number>();
  for (const line of others) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const count = counts.get(line) ?? 0;
    if (count > 0) counts.set(line, count - 1);
    return count === 0;
  });
}

/** The lines that only one side has. A line that moved is in neither. */
export function changeBetween(before: string, after: string): Change {
  const [old, current] = [linesOf(before), linesOf(after)];
  return { added: without(current, old), removed: without(old, current) };
}

export function changeInHunks(lines: string[]): Change {
  const change: Change = { added: [], removed: [] };
  for (const line of lines) {
    if (line[0] === "+") change.added.push(line.slice(1));
    else if (line[0] === "-") change.removed.push(line.slice(1));
  }
  return change;
}

/** A unified diff of one file. The `---` and `+++` before its first hunk are no changes. */
export function changeInDiff(diff: string): Change {
  const start = diff.search(/^@@/m);
  return changeInHunks(start < 0 ? [] : linesOf(diff.slice(start)));
}

/** Undefined for a relative path in an unknown folder. */
export function absolute(path: string, folder: string | undefined): string | undefined {
  if (isAbsolute(path)) return resolve(path);
  return folder && isAbsolute(folder) ? resolve(folder, path) : undefined;
}

export function edit(name: string, folder: string | undefined, change: Change): Edit[] {
  const path = name && absolute(name, folder);
  return path ? [{ kind: "edit", path, ...change }] : [];
}

/** Codex's own patch format, which starts with `*** Begin Patch`. */
export function editsInPatch(patch: string, folder: string | undefined): Edit[] {
  return patch
    .split(/^\*\*\* (?:Add|Update|Delete) File: /m)
    .slice(1)
    .flatMap((section) => {
      const [name = "", ...lines] = linesOf(section);
      const movedTo = /^\*\*\* Move to: (.+)/.exec(lines[0] ?? "")?.[1];
      return edit((movedTo ?? name).trim(), folder, changeInHunks(lines));
    });
}
