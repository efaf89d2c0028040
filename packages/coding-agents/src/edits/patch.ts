// Codex's patch format, which starts with `*** Begin Patch`. Other agents offer it to the same models.
import { resolve } from "node:path";
import { linesOf } from "../transcripts/edits.ts";
import { findLines, textOfLines } from "./lines.ts";
import type { FileEdit } from "./types.ts";

const MOVE = "*** Move to: ";

export function patchEdits(patch: string, cwd: string): FileEdit[] {
  return patch.split(/^(?=\*\*\* (?:Add|Update|Delete) File: )/m).flatMap((section): FileEdit[] => {
    const [heading = "", ...lines] = linesOf(section);
    const [, action, name] = /^\*\*\* (Add|Update|Delete) File: (.+)/.exec(heading) ?? [];
    if (!name) return [];
    const path = resolve(cwd, name.trim());
    const end = lines.findIndex((line) => line.startsWith("*** End Patch"));
    const body = lines.slice(0, end < 0 ? undefined : end).filter((line) => !line.startsWith("*** "));
    if (action === "Delete") return [{ path, apply: () => null }];
    if (action === "Add") return [{ path, apply: () => textOfLines(body.map((line) => line.slice(1))) }];
    // A file that moves is judged under its old name, which is the one that has a history.
    if (lines[0]?.startsWith(MOVE) && body.length === 0) return [];
    return [{ path, apply: (before) => (before === null ? undefined : patched(linesOf(before), body)) }];
  });
}

interface Chunk {
  /** A line that comes before it, such as its function's first. */
  anchor: string;
  old: string[];
  fresh: string[];
}

function chunksOf(body: readonly string[]): Chunk[] {
  let chunk: Chunk = { anchor: "", old: [], fresh: [] };
  const chunks = [chunk];
  for (const line of body) {
    if (line.startsWith("@@")) {
      chunk = { anchor: line.slice(2).trim(), old: [], fresh: [] };
      chunks.push(chunk);
      continue;
    }
    if (line[0] !== "+") chunk.old.push(line.slice(1));
    if (line[0] !== "-") chunk.fresh.push(line.slice(1));
  }
  return chunks;
}

function patched(lines: readonly string[], body: readonly string[]): string | undefined {
  const parts: string[][] = [];
  const appended: string[][] = [];
  let [copied, from] = [0, 0];
  for (const { anchor, old, fresh } of chunksOf(body)) {
    if (anchor) from = Math.max(from, findLines(lines, [anchor], from));
    if (old.length === 0) {
      appended.push(fresh);
      continue;
    }
    // A blank line may only set the chunk off from the next.
    if (old.length > 1 && old.at(-1) === "" && fresh.at(-1) === "")
      for (const side of [old, fresh]) side.pop();
    const at = findLines(lines, old, from);
    if (at < 0) return undefined;
    parts.push(lines.slice(copied, at), fresh);
    copied = from = at + old.length;
  }
  return textOfLines([...parts, lines.slice(copied), ...appended].flat());
}
