import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import type { Bug, Decision } from "@whytrail/history";
import { replaceFile } from "@whytrail/system";
import {
  branchFolder,
  notesBranch,
  PREVIEW_NAME,
  prepareFolder,
  requireInitialised,
} from "./storage/folders.ts";
import { listNotes } from "./store.ts";
import type { Note } from "./types.ts";

const COLUMNS = ["Time", "Summary", "Decision", "Method", "Result & Bug"];

/** Writes the current branch's notes as a table. `path` is from the repository's root. */
export async function writePreview(repo: Repo): Promise<{ path: string; markdown: string; notes: number }> {
  await requireInitialised(repo);
  const notes = await listNotes(repo);
  const folder = branchFolder(await notesBranch(repo));
  const markdown = formatPreview(notes);
  prepareFolder(repo, folder);
  replaceFile(join(repo.root, folder, PREVIEW_NAME), markdown);
  return { path: `${folder}/${PREVIEW_NAME}`, markdown, notes: notes.length };
}

export function formatPreview(notes: readonly Note[]): string {
  const rows = [COLUMNS, COLUMNS.map(() => "---"), ...notes.map((note) => cells(note).map(escapeCell))];
  return `# Uncommitted notes\n\n${rows.map((row) => `| ${row.join(" | ")} |\n`).join("")}`;
}

function cells({ time, text, files, findings: { decisions, bugs, supersedes } }: Note): string[] {
  const summary = decisions[0]?.title || bugs[0]?.symptom || text;
  return [
    [time],
    [summary.split("\n")[0] ?? "", labelled("Files", files.join(", "))],
    [...decisions.flatMap(decisionCell), labelled("Supersedes", supersedes.join(", "))],
    [...decisions.flatMap(methodCell), ...bugs.map((bug) => labelled("Fix", bug.fix))],
    [...decisions.flatMap(resultCell), ...bugs.flatMap(bugCell)],
  ].map((lines) => lines.filter(Boolean).join("\n"));
}

function decisionCell({ title, rejected_alternatives }: Decision): string[] {
  const rejected = rejected_alternatives.map(({ option, reason }) =>
    reason ? `${option} (${reason})` : option,
  );
  return [title, ...rejected.map((text) => labelled("Rejected", text))];
}

function methodCell({ rationale, tradeoffs, assumptions }: Decision): string[] {
  return [
    rationale,
    ...tradeoffs.map((text) => labelled("Trade-off", text)),
    ...assumptions.map((text) => labelled("Assumes", text)),
  ];
}

function resultCell({ risk, side_effects }: Decision): string[] {
  return [labelled("Risk", risk), ...side_effects];
}

function bugCell({ symptom, root_cause, lesson }: Bug): string[] {
  return [labelled("Bug", symptom), labelled("Root cause", root_cause), labelled("Lesson", lesson)];
}

function labelled(label: string, value: string | undefined): string {
  return value ? `${label}: ${value}` : "";
}

/** Text stays text in a Markdown preview: no new cell, tag, link or image. */
function escapeCell(text: string): string {
  return text
    .replace(/[\\|]|(?<=\])\(/g, "\\$&")
    .replace(/&(?=#?\w+;)/g, "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll("\n", "<br>");
}
