import { saysWhy } from "@whytrail/history";
import type { FoundEntry } from "@whytrail/search";
import { formatCount } from "@whytrail/system/wording";
import {
  Bug,
  CornerDownRight,
  Diff,
  FlaskConicalOff,
  GitCommitHorizontal,
  Quote,
  Signpost,
  X,
} from "lucide-react";
import { StatusBadges } from "@/components/entry/badges.tsx";
import { CardStanding } from "@/components/entry/card-standing.tsx";
import { CommitFacts } from "@/components/entry/commit-facts.tsx";
import { SourceLabel, sourceName } from "@/components/entry/reason-source.tsx";
import { Link } from "@/components/ui/link.tsx";
import { type Highlighter, Text } from "@/components/ui/text.tsx";
import { buildCard, type CardContent, type CardLine } from "@/lib/card-content.ts";
import { cn } from "@/lib/cn.ts";
import { dayLabel } from "@/lib/format.ts";
import { entryHref } from "@/lib/routes.ts";
import { endedAlone } from "@/lib/standing.ts";

interface Props {
  entry: FoundEntry;
  mark: Highlighter | undefined;
  /** Whether to show the day, which in a timeline the heading does. */
  dated: boolean;
  /** Whether a heading above it names its commit. */
  grouped?: boolean;
}

export function EntryCard({ entry, mark, dated, grouped }: Props) {
  const card = buildCard(entry, mark);
  const explained =
    card.lead !== undefined ||
    card.points.length > 0 ||
    entry.decisions.some((decision) => decision.replacements || endedAlone(entry, decision));
  const Icon =
    entry.standalone === "abandoned"
      ? FlaskConicalOff
      : !card.lead && entry.bugs.length > 0
        ? Bug
        : card.from
          ? Signpost
          : GitCommitHorizontal;
  const colour =
    entry.status !== "active" || !saysWhy(entry) ? "text-faint" : Icon === Bug ? "text-bad" : "text-accent";
  return (
    <li
      className={cn(
        "relative flex gap-2.5 px-3.5 first:rounded-t-[7px] last:rounded-b-[7px] hover:bg-muted/60",
        explained ? "py-3" : "py-2",
      )}
    >
      <Icon className={cn("size-4", explained ? "mt-[3px]" : "mt-0.5", colour)} />
      <div className={cn("min-w-0 flex-1", !explained && "items-center gap-4 sm:flex")}>
        <div className="flex min-w-0 flex-1 items-start gap-x-2 gap-y-1 max-sm:flex-wrap">
          <h3
            className={
              explained ? "line-clamp-2 font-medium text-base" : "line-clamp-2 text-soft sm:line-clamp-1"
            }
          >
            <Link
              href={entryHref(entry.context_id)}
              data-row
              className="outline-none after:absolute after:inset-0 after:rounded-[7px] focus-visible:after:ring-2 focus-visible:after:ring-accent"
            >
              <Text mark={mark}>{card.title}</Text>
            </Link>
          </h3>
          <StatusBadges entry={entry} />
        </div>
        {card.reason && (
          <p className="mt-0.5 line-clamp-3 text-soft lg:line-clamp-2">
            <Text mark={mark}>{card.reason}</Text>
          </p>
        )}
        {card.points.length > 0 && (
          <div className="mt-1.5 space-y-1 text-soft">
            {card.points.map((point) => (
              <PointLine key={point.kind + point.title + point.text} point={point} mark={mark} />
            ))}
            {card.more > 0 && <p className="pl-5 text-faint text-xs">and {card.more} more</p>}
          </div>
        )}
        {explained && <CardStanding entry={entry} heading={card.title} />}
        <div
          className={cn(
            "flex gap-x-3 gap-y-1 text-faint text-xs",
            explained ? "mt-2 max-sm:flex-col" : "shrink-0 max-sm:mt-0.5",
          )}
        >
          {explained && <Origin entry={entry} card={card} mark={mark} />}
          <div className="flex min-w-0 items-center gap-x-3 gap-y-1 max-sm:flex-wrap sm:ml-auto sm:shrink-0">
            {explained && card.from && (
              <span className={card.from.conversation ? "min-w-0" : "max-w-56 truncate"}>
                <SourceLabel from={card.from} />
              </span>
            )}
            {entry.author && <span className="max-w-36 truncate">{entry.author.name}</span>}
            {dated && <span className="shrink-0 whitespace-nowrap">{dayLabel(entry.created_at)}</span>}
            {!grouped && <CommitFacts entry={entry} />}
          </div>
        </div>
      </div>
    </li>
  );
}

const POINTS = {
  rejected: { icon: X, colour: "text-bad", label: "Rejected:" },
  bug: { icon: Bug, colour: "text-bad", label: "Bug" },
  cause: { icon: CornerDownRight, colour: "text-faint", label: "Cause:" },
  decision: { icon: Signpost, colour: "text-faint", label: "Decision" },
  quote: { icon: Quote, colour: "text-faint", label: "Quote" },
  fact: { icon: Diff, colour: "text-faint", label: "Fact:" },
  detail: { icon: CornerDownRight, colour: "text-faint", label: "Detail" },
};

function PointLine({ point, mark }: { point: CardLine; mark: Highlighter | undefined }) {
  const { kind, title, text, from } = point;
  const { icon: Icon, colour, label } = POINTS[kind];
  return (
    <p className="flex gap-1.5">
      <Icon className={cn("mt-[3px] size-3.5", colour)} />
      <span className="line-clamp-2">
        <span className={label.endsWith(":") ? "text-faint" : "sr-only"}>{label} </span>
        {from && sourceName(from) && (
          <span className="text-faint">
            <SourceLabel from={from} />:{" "}
          </span>
        )}
        <span className="text-ink">
          <Text mark={mark}>{title}</Text>
        </span>
        {title && text && " — "}
        <Text mark={mark}>{text}</Text>
      </span>
    </p>
  );
}

function Origin({
  entry,
  card,
  mark,
}: {
  entry: FoundEntry;
  card: CardContent;
  mark: Highlighter | undefined;
}) {
  const [file] = card.files;
  const others = (entry.changes.file_count ?? card.files.length) - 1;
  if (!card.summary && !file) return null;
  return (
    <span className="flex min-w-0 items-center gap-3 sm:flex-1">
      {card.summary && (
        <span className="truncate">
          <Text mark={mark}>{card.summary}</Text>
        </span>
      )}
      {file && (
        <span
          className={cn("flex min-w-0 gap-1.5 font-mono text-[11px]", card.summary && "max-w-1/2 shrink-0")}
        >
          <span className="truncate">
            <Text mark={mark}>{file.split("/").slice(-2).join("/")}</Text>
          </span>
          {others > 0 && <span className="shrink-0">+{formatCount(others)}</span>}
        </span>
      )}
    </span>
  );
}
