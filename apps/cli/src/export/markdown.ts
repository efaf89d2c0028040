import { type FoundEntry, markdownText } from "@whytrail/search";
import { bugPoint, decisionPoint, type LabelledRow } from "@whytrail/search/answer";

/** All of an entry, as a section of a document. */
export function entrySection(entry: FoundEntry): string {
  const { summary, status, replaced_by, git, changes, pull_request: pull } = entry;
  const unlisted = (changes.file_count ?? 0) - changes.files.length;
  const facts: LabelledRow[] = [
    ["Date", entry.created_at.slice(0, 10)],
    ["Author", entry.author?.name ?? ""],
    [
      "Status",
      status === "active" ? "" : status + (replaced_by.length > 0 ? ` by ${replaced_by.join(", ")}` : ""),
    ],
    ["Supersedes", entry.supersedes?.join(", ") ?? ""],
    ["Reverts", entry.reverts?.join(", ") ?? ""],
    ["Squashed into", entry.squashed_into ?? ""],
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
  const points = [
    ...entry.decisions.map((decision) => decisionPoint(decision, summary)),
    ...entry.bugs.map((bug) => bugPoint(bug, summary)),
  ].filter(({ isNews }) => isNews);
  return [
    `## ${markdownText(summary) || "(no summary)"}`,
    list(facts),
    ...points.flatMap(({ title, rows }) => [`### ${markdownText(title || summary)}`, list(rows)]),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function list(rows: LabelledRow[]): string {
  return rows.flatMap(([label, text]) => (text ? `- **${label}:** ${markdownText(text)}` : [])).join("\n");
}
