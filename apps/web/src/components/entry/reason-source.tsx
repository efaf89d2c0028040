import type { Decision, QuotedFrom, Source } from "@whytrail/history";
import { describeConversation, isFromConversation } from "@whytrail/search/answer";
import { filesHref } from "@/lib/routes.ts";
import { Badge } from "../ui/badge.tsx";
import { Link } from "../ui/link.tsx";

/** Where a decision, or a bug's cause, is from. */
export type Provenance = Pick<Decision, "source" | "quoted_from" | "conversation">;

const SOURCES: Record<Source | QuotedFrom["place"], string> = {
  note: "Note",
  message: "Commit message",
  comment: "Code comment",
  docstring: "Docstring",
  changelog: "Changelog",
  docs: "Docs",
  test: "Test",
  diff: "Diff",
  model: "Inferred by a model",
  run: "Run",
  adr: "ADR",
  pr: "Pull request",
  conversation: "Quote",
};

function kindName({ source, quoted_from }: Provenance): string | undefined {
  const key = quoted_from?.place ?? source;
  return key && SOURCES[key];
}

/** Such as "Note", or "Quote from Claude Code conversation 5c1e09aa". */
export function sourceName(from: Provenance): string | undefined {
  const kind = kindName(from);
  return isFromConversation(from) ? `${kind ?? "Taken"} from ${describeConversation(from)}` : kind;
}

export function SourceBadge({ from }: { from: Provenance }) {
  if (!kindName(from)) return null;
  return (
    <Badge tone={from.source === "model" ? "warn" : "neutral"} title="Where this came from">
      {kindName(from)}
    </Badge>
  );
}

/** The place in a few words, for a card. It stands above the link that is stretched across the card. */
export function SourceLabel({ from }: { from: Provenance }) {
  if (!from.quoted_from)
    return <span className={from.source === "model" ? "text-warn" : undefined}>{sourceName(from)}</span>;
  const { path } = from.quoted_from;
  return (
    <span>
      {sourceName(from)} in{" "}
      <Link
        href={filesHref(path)}
        title={path}
        className="relative underline decoration-line-strong hover:text-accent"
      >
        {path.split("/").at(-1)}
      </Link>
    </span>
  );
}

export function QuotedFileLink({ path, line }: QuotedFrom) {
  return (
    <>
      <Link href={filesHref(path)} className="font-mono text-accent text-xs underline decoration-accent/40">
        {path}
      </Link>
      {line && <span className="text-faint text-xs">, line {line} at this commit</span>}
    </>
  );
}
