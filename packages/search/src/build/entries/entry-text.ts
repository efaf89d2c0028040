import { hasReason, type NormalEntry } from "@whytrail/history";
import type { EntryText } from "../../db/schema.ts";

const CONVENTIONAL = /^(?:[^\p{L}\p{N}:]{1,8}|:\w+:\s*)?([a-z]+)(?:[(（][^)）]*[)）])?!?[:：]/iu;

/** An entry's searchable text, split into the fields that ranking weighs differently. */
export function entryText({ entry, extras }: NormalEntry): EntryText {
  const { summary, bugs, tests } = entry;
  const decisions = entry.decisions.filter(hasReason);
  const facts = entry.decisions
    .filter((decision) => !hasReason(decision))
    .map(({ title, tradeoffs, assumptions, side_effects, risk }) => [
      summary.includes(title) ? "" : title,
      tradeoffs,
      assumptions,
      side_effects,
      risk,
    ]);
  // A decision drawn from the message's title repeats it, and must not count twice.
  const titles = [...decisions.map(({ title }) => title), ...bugs.map(({ symptom }) => symptom)].filter(
    (title) => !summary.includes(title),
  );
  const reasons = [
    decisions.map((decision) => [
      decision.rationale,
      decision.rejected_alternatives,
      decision.tradeoffs,
      decision.assumptions,
      decision.side_effects,
      decision.risk,
    ]),
    bugs.map((bug) => [bug.root_cause, summary.includes(bug.fix) ? "" : bug.fix, bug.lesson]),
  ];
  return {
    summary,
    titles: titles.join("\n"),
    reasons: allText(reasons),
    paths: listedPaths({ entry }).join("\n"),
    other: allText([facts, tests.map((test) => [test.command, test.result]), extras]),
  };
}

export function allText(value: unknown): string {
  if (typeof value === "object" && value !== null) return Object.values(value).map(allText).join("\n");
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

/** A path as git spells it, with no slash at either end. */
export function cleanPath(path: string): string {
  const segments = path.normalize("NFC").split(/[\\/]/);
  return segments.filter((segment) => segment !== "" && segment !== ".").join("/");
}

export function listedPaths({ entry }: NormalEntry): string[] {
  const narrower = [...entry.decisions, ...entry.bugs].flatMap(({ files }) => files ?? []);
  return [...new Set([...entry.changes.files, ...narrower].map(cleanPath))].filter(Boolean);
}

/** For SQLite's GLOB. Only `*` is special: brackets are common in real names, such as `app/[id]/page.tsx`. */
export function globPattern(path: string): string | null {
  if (!path.includes("*") || path.length > 1000) return null;
  return path.replace(/[[?]/g, "[$&]").replaceAll("**/", "*");
}

export function entryType({ entry, extras }: NormalEntry): string {
  const stated = typeof extras?.type === "string" ? extras.type.trim() : "";
  const fromSummary =
    CONVENTIONAL.exec(entry.summary)?.[1] ?? (entry.summary.startsWith('Revert "') ? "revert" : "");
  return (stated || fromSummary).toLowerCase();
}
