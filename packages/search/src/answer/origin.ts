import { CODING_AGENTS } from "@whytrail/coding-agents";
import type { Bug, Decision, QuotedFrom, Source } from "@whytrail/history";
import { excerpt } from "@whytrail/system/wording";
import { shortId } from "./names.ts";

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

const LONGEST_AGENT = 30;

/** Such as "Claude Code conversation 5c1e09aa". An entry may name an agent that this version does not know. */
export function describeConversation({ conversation }: Pick<Decision, "conversation">): string {
  if (!conversation) return "an agent's conversation";
  const known = Object.values(CODING_AGENTS).find(({ name }) => name === conversation.agent);
  return `${known?.title ?? excerpt(conversation.agent, LONGEST_AGENT)} conversation ${shortId(conversation.id)}`;
}

/** A text of this finding, in quotation marks when it is an agent's own words from a conversation. */
export function asQuoted({ source }: Pick<Decision, "source">, text: string): string {
  return source === "conversation" && text ? `“${text}”` : text;
}

/** Whether it was quoted from a conversation, or a model drew it from one. */
export function isFromConversation({
  source,
  conversation,
}: Pick<Decision, "source" | "conversation">): boolean {
  return source === "conversation" || conversation !== undefined;
}

/** Where a reason was written, such as "the changelog, CHANGES.rst:12". Empty when the entry does not say. */
export function describeOrigin(finding: Decision | Bug): string {
  const { source, quoted_from, files } = finding;
  if (isFromConversation(finding)) return describeConversation(finding);
  if (quoted_from) {
    const { place, path, line } = quoted_from;
    return `${PLACES[place]}, ${path}${line ? `:${line}` : ""}`;
  }
  if (source === "comment") return [PLACES.comment, ...(files ?? []).slice(0, 1)].join(", ");
  return (source && SOURCES[source]) ?? "";
}
