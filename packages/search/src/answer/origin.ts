import type { Bug, Decision, QuotedFrom, Source } from "@whytrail/history";

const PLACES: Record<QuotedFrom["place"], string> = {
  comment: "a comment",
  docstring: "a docstring",
  changelog: "the changelog",
  docs: "the docs",
  test: "a test",
};

/** A model's reason is marked in its title instead, where it cannot be cut off. */
const SOURCES: Partial<Record<Source, string>> = {
  note: "a note",
  message: "the commit message",
  diff: "the diff",
  run: "a run",
  adr: "a decision record",
  pr: "the pull request",
};

/** Where a reason was written, such as "the changelog, CHANGES.rst:12". Empty when the entry does not say. */
export function describeOrigin({ source, quoted_from, files }: Decision | Bug): string {
  if (quoted_from) {
    const { place, path, line } = quoted_from;
    return `${PLACES[place]}, ${path}${line ? `:${line}` : ""}`;
  }
  if (source === "comment") return [PLACES.comment, ...(files ?? []).slice(0, 1)].join(", ");
  return (source && SOURCES[source]) ?? "";
}
