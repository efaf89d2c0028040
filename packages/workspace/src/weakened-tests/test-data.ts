import { compareRows } from "./compare.ts";
import { type CodeItem, outlineCode } from "./outline.ts";
import type { WeakeningFinding } from "./types.ts";

const ONE_VALUE = /expect|golden|snap|output|want/i;
const ROWS = /\.(?:csv|tsv|jsonl|ndjson|ya?ml|toml|txt)$/;

const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trimEnd() || []);

function keepsLines(before: string[], after: string[]): boolean {
  let kept = 0;
  for (const line of after) if (line === before[kept]) kept++;
  return kept === before.length;
}

/** The entries of a snapshot file, or of the list or object that a JSON file holds. */
function rowsOf(path: string, text: string): CodeItem[] {
  const items = outlineCode(text, "js");
  const only = items.length === 1 && !path.endsWith(".snap") ? items[0]?.groups[0] : undefined;
  return only
    ? outlineCode(`[${text.trim().slice(1, -1)}]`, "js").flatMap(({ groups }) => groups[0]?.items ?? [])
    : items;
}

/** A fixture or a file of snapshots may gain cases. What it held must stay. */
export function weakenedTestData(path: string, before: string, after: string): WeakeningFinding[] {
  const isJestSnapshot = path.endsWith(".snap") && /^exports\[/m.test(before);
  const isJson = /\.json[c5]?$/.test(path);
  if (isJestSnapshot || isJson) {
    const [old, now] = [rowsOf(path, before), rowsOf(path, after)];
    const findings = compareRows(old, now);
    const repeats = (rows: CodeItem[]): number => {
      const keys = rows.flatMap(({ text }) => /^(?:exports\[.*?\]=|"[^"]*":)/.exec(text)?.[0] ?? []);
      return keys.length - new Set(keys).size;
    };
    const grewValue = isJson && ONE_VALUE.test(path) && now.length > old.length;
    if (findings.length > 0 || !(grewValue || repeats(now) > repeats(old))) return findings;
  } else {
    const [old, now] = [linesOf(before), linesOf(after)];
    const mayGrow = path.endsWith(".ambr") || (ROWS.test(path) && !ONE_VALUE.test(path));
    if (keepsLines(old, now) && (mayGrow || old.length === now.length)) return [];
  }
  return [{ kind: "changed-expectation", detail: "data that existing tests read was changed" }];
}
