import type { Brief } from "@whytrail/search";
import { Signpost, X } from "lucide-react";
import { NeedsReviewNotice } from "@/components/decision/needs-review.tsx";
import { Supersede } from "@/components/decision/supersede.tsx";
import { SourceLabel } from "@/components/entry/reason-source.tsx";
import { Link } from "@/components/ui/link.tsx";
import { Text } from "@/components/ui/text.tsx";
import { dayLabel, shortSha } from "@/lib/format.ts";
import { preview } from "@/lib/preview.ts";
import { entryHref } from "@/lib/routes.ts";

type Decisions = Brief["needs_review"];

export function StandingDecisions({ decisions }: { decisions: Decisions }) {
  return (
    <ul className="divide-y rounded-lg border bg-raised shadow-xs">
      {decisions.map((decision) => (
        <StandingDecision key={decision.id} decision={decision} />
      ))}
    </ul>
  );
}

function StandingDecision({ decision }: { decision: Decisions[number] }) {
  const { id, context_id, title, rationale, rejected_alternatives, files, created_at, commit, needs_review } =
    decision;
  // A comment's title is only the start of its text.
  const isOneText = rationale.startsWith(title.replace(/(…|\.\.\.)$/, ""));
  const reason = preview(rationale);
  return (
    <li className="relative flex gap-2.5 px-3.5 py-3 first:rounded-t-[7px] last:rounded-b-[7px] hover:bg-muted/60">
      <Signpost className="mt-[3px] size-4 text-accent" />
      <div className="min-w-0 flex-1">
        <h3 className="line-clamp-3 font-medium text-base">
          <Link
            href={entryHref(context_id)}
            data-row
            className="outline-none after:absolute after:inset-0 after:rounded-[7px] focus-visible:after:ring-2 focus-visible:after:ring-accent"
          >
            <Text>{(isOneText && reason) || title}</Text>
          </Link>
        </h3>
        {!isOneText && reason && (
          <p className="mt-0.5 line-clamp-3 text-soft">
            <Text>{reason}</Text>
          </p>
        )}
        {rejected_alternatives.map(({ option, reason }) => (
          <p key={option + reason} className="mt-1.5 flex gap-1.5 text-soft">
            <X className="mt-[3px] size-3.5 text-bad" />
            <span>
              <span className="text-faint">Rejected: </span>
              <span className="text-ink">
                <Text>{option}</Text>
              </span>
              {reason && <Text>{` — ${reason}`}</Text>}
            </span>
          </p>
        ))}
        {needs_review && (
          <NeedsReviewNotice id={id} review={needs_review}>
            <Supersede id={id} title={title} />
          </NeedsReviewNotice>
        )}
        <p className="mt-2 flex flex-wrap items-center gap-x-3 gap-y-1 text-faint text-xs">
          <span className="min-w-0 truncate font-mono text-[11px] max-sm:w-full sm:flex-1">
            {files.join(", ")}
          </span>
          <SourceLabel from={decision} />
          <span>{dayLabel(created_at)}</span>
          {commit && <span className="font-mono text-[11px]">{shortSha(commit)}</span>}
        </p>
      </div>
    </li>
  );
}
