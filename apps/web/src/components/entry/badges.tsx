import type { FoundEntry } from "@whytrail/search";
import { Clock, Combine, FlaskConicalOff, Replace } from "lucide-react";
import { endedAlone, entryStanding } from "@/lib/standing.ts";
import { StandingBadge } from "../decision/status.tsx";
import { Badge } from "../ui/badge.tsx";

/** Nothing for an entry that is active and committed, which most are. */
export function StatusBadges({ entry }: { entry: FoundEntry }) {
  const standing = entryStanding(entry);
  const cause = entry.decisions.find(({ needs_review }) => needs_review)?.needs_review?.why;
  return (
    <>
      {standing && <StandingBadge standing={standing} title={cause} />}
      {!standing && entry.decisions.some((decision) => endedAlone(entry, decision)) && (
        <Badge title="Some of its decisions no longer hold">
          <Replace /> Partly replaced
        </Badge>
      )}
      <PlaceBadges entry={entry} />
    </>
  );
}

/** For an entry that has no commit of its own. */
export function PlaceBadges({ entry }: { entry: FoundEntry }) {
  return (
    <>
      {entry.standalone === "abandoned" && (
        <Badge title="It was tried and given up. Its code was never kept">
          <FlaskConicalOff /> Abandoned experiment
        </Badge>
      )}
      {entry.squashed_into && (
        <Badge>
          <Combine /> Squashed
        </Badge>
      )}
      {entry.origin === "pending" && (
        <Badge tone="accent" title="No commit carries this entry yet">
          <Clock /> Pending
        </Badge>
      )}
    </>
  );
}
