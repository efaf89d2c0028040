import type { Decision } from "@whytrail/history";
import { newDecision } from "../findings.ts";

export const MAX_FILES = 20;
const TITLE_CHARS = 100;
const OVERFLOW_CHARS = 600;

export interface DiffItem {
  /** How the title names it. */
  label: string;
  paths: readonly string[];
}

/** `a, b and 3 more`: as many as fit, and at least one. */
function listWithinLength(labels: readonly string[], room: number): { text: string; rest: string[] } {
  let shown = 0;
  for (let length = 0; shown < labels.length; shown++) {
    length += (labels[shown] as string).length + 2;
    if (length > room && shown > 0) break;
  }
  const rest = labels.slice(shown);
  return {
    text: labels.slice(0, shown).join(", ") + (rest.length > 0 ? ` and ${rest.length} more` : ""),
    rest,
  };
}

/**
 * One decision for things of one kind that the diff shows, or none. It has no rationale, since a diff gives
 * none. What the title has no room for goes to `side_effects`, where search finds it.
 */
export function diffDecision(
  lead: string | [one: string, many: string],
  items: readonly DiffItem[],
): Decision[] {
  const labels = [...new Set(items.map(({ label }) => label))];
  if (labels.length === 0) return [];
  const { text, rest } = listWithinLength(labels, TITLE_CHARS);
  return [
    newDecision({
      title: `${typeof lead === "string" ? lead : lead[labels.length > 1 ? 1 : 0]} ${text}`,
      side_effects: rest.length > 0 ? [`Also ${listWithinLength(rest, OVERFLOW_CHARS).text}`] : [],
      source: "diff",
      files: [...new Set(items.flatMap(({ paths }) => paths))].slice(0, MAX_FILES),
    }),
  ];
}
