import type { Repo } from "@whytrail/git";
import { saysWhy } from "@whytrail/history";
import { type CodeComment, explainInCheckout, openCheckout } from "@whytrail/search";
import { sourceName } from "../../components/entry/reason-source.tsx";
import { buildCard } from "../card-content.ts";
import { dayLabel, shortSha } from "../format.ts";
import { entryStanding } from "../standing.ts";

export interface LineAnswer {
  explained: boolean;
  /** False while older commits are still being read, one of which may give the reason. */
  complete: boolean;
  comments: CodeComment[];
  /** The entries that give a reason, also from before the line was moved or reworked. */
  reasons: { id: string; title: string; reason: string; about: string }[];
}

/** What `whytrail why` says of one line of HEAD. It costs too much to ask for each line of a page. */
export async function explainLine(repo: Repo, path: string, line: number): Promise<LineAnswer> {
  const checkout = { ...(await openCheckout(repo.root)), committedOnly: true };
  const { explained, comments, entries, unread } = await explainInCheckout(
    checkout,
    { path, start: line },
    { partial: true },
  );
  const reasons = entries.filter(saysWhy).map((entry) => {
    const { title, reason, points, from } = buildCard(entry);
    const { context_id: id, created_at, git, role } = entry;
    const about = [
      role === "wrote-earlier-form" && "Wrote an earlier form",
      entryStanding(entry),
      entry.decisions.find(({ needs_review }) => needs_review)?.needs_review?.why,
      from && sourceName(from),
      dayLabel(created_at),
      git.commit_sha && shortSha(git.commit_sha),
    ];
    return { id, title, reason: reason || (points[0]?.text ?? ""), about: about.filter(Boolean).join(" · ") };
  });
  // An entry's reason is often the very comment that stands above it here.
  const isQuoted = (reason: string) =>
    reason !== "" && comments.some(({ text }) => text.includes(reason.replace(/…$/, "")));
  return {
    explained,
    complete: !unread,
    comments,
    reasons: reasons.filter(({ reason }) => !isQuoted(reason)),
  };
}
