// The words for what `why` found, which a terminal, an agent and a page all use.
import { lettersAndDigits } from "@whytrail/system/wording";
import type { CodeComment, CodeEntry, Role } from "../why/types.ts";

const ROLES: Record<Role, string> = {
  wrote: "wrote",
  "wrote-earlier-form": "wrote an earlier form of",
  refactored: "refactored",
  moved: "only moved",
  reformatted: "only reformatted",
};

/** Such as "only moved". It reads on with the lines. */
export const describeRole = (role: Role = "wrote"): string => ROLES[role];

/** Whether the entry's commit only carried the lines along, so that its reason is seldom theirs. */
export const onlyCarried = ({ role }: Pick<CodeEntry, "role">): boolean =>
  role === "moved" || role === "reformatted";

/** Such as "a comment at src/queue.ts:4-5". */
export function describeComment({ kind, about, path, start, end }: CodeComment): string {
  const what = about === "definition" ? `the enclosing definition's ${kind}` : `a ${kind}`;
  return `${what} at ${path}:${start}${end > start ? `-${end}` : ""}`;
}

/** The comments, without what these entries have quoted of them as their reasons. */
export function commentsToShow(comments: CodeComment[], entries: CodeEntry[]): CodeComment[] {
  const quoted = entries
    .flatMap(({ decisions, bugs }) => [...decisions, ...bugs])
    .filter(({ source }) => source === "comment")
    .map((finding) => ("title" in finding ? finding.rationale : finding.root_cause))
    .filter(Boolean);
  return comments.flatMap((comment) => {
    const text = quoted.reduce((rest, quote) => rest.replace(quote, "…"), comment.text);
    const isTold = (part: string): boolean =>
      quoted.some((quote) => lettersAndDigits(quote).includes(lettersAndDigits(part)));
    return isTold(comment.text) || isTold(text) ? [] : { ...comment, text };
  });
}
