import type { FoundEntry } from "@whytrail/search";
import { Bug, CornerDownRight, GitCommitHorizontal, MessageSquareCode, Signpost, X } from "lucide-react";
import { SOURCES, StatusBadges } from "@/components/entry/badges.tsx";
import { Link } from "@/components/ui/link.tsx";
import { type Highlighter, Text } from "@/components/ui/text.tsx";
import { cn } from "@/lib/cn.ts";
import { type Digest, digest, type Point } from "@/lib/digest.ts";
import { dayLabel, number, shortSha } from "@/lib/format.ts";
import { entryHref } from "@/lib/routes.ts";

interface Props {
  entry: FoundEntry;
  mark: Highlighter | undefined;
  /** Whether to show the day, which in a timeline the heading does. */
  dated: boolean;
}

export function EntryCard({ entry, mark, dated }: Props) {
  const card = digest(entry, mark);
  const explained = card.lead !== undefined || card.points.length > 0;
  const Icon = card.lead ? Signpost : entry.bugs.length > 0 ? Bug : GitCommitHorizontal;
  const colour =
    entry.status !== "active" || !explained ? "text-faint" : Icon === Bug ? "text-bad" : "text-accent";
  return (
    <li
      className={cn(
        "relative flex gap-2.5 px-3.5 first:rounded-t-[7px] last:rounded-b-[7px] hover:bg-muted/60",
        explained ? "py-3" : "py-2",
      )}
    >
      <Icon className={cn("size-4", explained ? "mt-[3px]" : "mt-0.5", colour)} />
      <div className={cn("min-w-0 flex-1", !explained && "items-center gap-4 sm:flex")}>
        <div className="flex min-w-0 flex-1 items-start gap-2">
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
          <p className="mt-0.5 line-clamp-3 text-soft">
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
        <div
          className={cn(
            "flex items-center gap-x-3 gap-y-1 text-faint text-xs",
            explained ? "mt-2 max-sm:flex-wrap" : "shrink-0",
          )}
        >
          {explained && <Origin entry={entry} card={card} mark={mark} />}
          {entry.author && <span className="max-w-36 shrink-0 truncate">{entry.author.name}</span>}
          {dated && (
            <span className="shrink-0 whitespace-nowrap sm:w-[4.9rem] sm:text-right">
              {dayLabel(entry.created_at)}
            </span>
          )}
          {entry.git.commit_sha && (
            <span className="shrink-0 font-mono text-[11px]">{shortSha(entry.git.commit_sha)}</span>
          )}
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
  comment: { icon: MessageSquareCode, colour: "text-faint", label: "Code comment" },
  detail: { icon: CornerDownRight, colour: "text-faint", label: "Detail" },
};

function PointLine({ point: { kind, title, text }, mark }: { point: Point; mark: Highlighter | undefined }) {
  const { icon: Icon, colour, label } = POINTS[kind];
  return (
    <p className="flex gap-1.5">
      <Icon className={cn("mt-[3px] size-3.5", colour)} />
      <span className="line-clamp-2">
        <span className={kind === "rejected" || kind === "cause" ? "text-faint" : "sr-only"}>{label} </span>
        <span className="text-ink">
          <Text mark={mark}>{title}</Text>
        </span>
        {title && text && " — "}
        <Text mark={mark}>{text}</Text>
      </span>
    </p>
  );
}

function Origin({ entry, card, mark }: { entry: FoundEntry; card: Digest; mark: Highlighter | undefined }) {
  const [file] = card.files;
  const others = (entry.changes.file_count ?? card.files.length) - 1;
  const source = (card.lead ?? entry.bugs.find((bug) => bug.root_cause) ?? entry.decisions[0])?.source;
  return (
    <>
      <span className="flex min-w-0 flex-1 items-center gap-3 max-sm:basis-full">
        {card.summary && (
          <span className="truncate">
            <Text mark={mark}>{card.summary}</Text>
          </span>
        )}
        {file && (
          <span className="flex min-w-0 max-w-[60%] shrink-0 gap-1.5 font-mono text-[11px]">
            <span className="truncate">
              <Text mark={mark}>{file.split("/").slice(-2).join("/")}</Text>
            </span>
            {others > 0 && <span className="shrink-0">+{number(others)}</span>}
          </span>
        )}
      </span>
      {source && <span className={cn("shrink-0", source === "model" && "text-warn")}>{SOURCES[source]}</span>}
    </>
  );
}
