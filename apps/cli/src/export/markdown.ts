import { type FoundEntry, markdownText } from "@whytrail/search";
import { idWithCommit, type LabelledRow, linkedCommit, orderedPoints } from "@whytrail/search/answer";

/** All of an entry, as a section of a document. */
export function entrySection(entry: FoundEntry): string {
  const { summary, status, replaced_by, git, changes, pull_request: pull } = entry;
  const unlisted = (changes.file_count ?? 0) - changes.files.length;
  const named = (ids: string[] = []): string =>
    ids.map((id) => idWithCommit(id, linkedCommit(entry, id))).join(", ");
  const about: LabelledRow[] = [
    ["Match", entry.match === "weak" ? "weak, so it may be about something else" : ""],
    ["Date", entry.created_at.slice(0, 10)],
    ["Author", entry.author?.name ?? ""],
    [
      "Status",
      status === "active" ? "" : status + (replaced_by.length > 0 ? ` by ${named(replaced_by)}` : ""),
    ],
    ["Supersedes", named(entry.supersedes)],
    ["Reverts", named(entry.reverts)],
    ["Squashed into", named(entry.squashed_into ? [entry.squashed_into] : [])],
    ["Commit", git.commit_sha ?? ""],
    ["Branch", git.branch],
    ["Pull request", pull ? (pull.url ?? `#${pull.number}`) : ""],
    ["Entry", entry.context_id],
    ["Files", changes.files.join(", ") + (unlisted > 0 ? ` and ${unlisted} more` : "")],
    ...entry.tests.map(
      ({ command, result, files }): LabelledRow => [
        "Test",
        `${command || files?.join(", ") || "unnamed"}: ${result}`,
      ],
    ),
  ];
  const points = orderedPoints(entry, "");
  const facts = points
    .filter(({ isFact }) => isFact)
    .flatMap(({ title, rows }): LabelledRow[] => [["Fact", title], ...rows]);
  return [
    `## ${markdownText(summary) || "(no summary)"}`,
    list(about),
    ...points
      .filter(({ isFact }) => !isFact)
      .flatMap(({ title, rows }) => [`### ${markdownText(title || summary)}`, list(rows)]),
    ...(facts.length > 0 ? ["### Facts, with no reason given", list(facts)] : []),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function list(rows: LabelledRow[]): string {
  return rows.flatMap(([label, text]) => (text ? `- **${label}:** ${markdownText(text)}` : [])).join("\n");
}
