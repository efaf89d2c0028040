import { isStated } from "@whytrail/history";
import type { FoundEntry } from "@whytrail/search";
import { endedAlone } from "@/lib/standing.ts";
import { NeedsReviewNotice } from "../decision/needs-review.tsx";
import { Replacement } from "../decision/status.tsx";

const MOST = 3;

/** On a card headed `heading`: what replaced its decisions, and which of them are in doubt. */
export function CardStanding({ entry, heading }: { entry: FoundEntry; heading: string }) {
  const ended = entry.decisions.filter((decision) => decision.status !== "active" && isStated(decision));
  // An entry that ended as a whole names each replacement once.
  const told = ended.filter(
    (decision, at) =>
      endedAlone(entry, decision) ||
      ended.findIndex(({ replaced_by }) => String(replaced_by) === String(decision.replaced_by)) === at,
  );
  const doubted = entry.decisions.filter(({ needs_review }) => needs_review);
  const more = Math.max(0, told.length - MOST) + Math.max(0, doubted.length - MOST);
  return (
    <>
      {told.slice(0, MOST).map((decision) => (
        <Replacement
          key={decision.id}
          decision={decision}
          named={endedAlone(entry, decision) || told.length > 1}
        />
      ))}
      {doubted
        .slice(0, MOST)
        .map(
          ({ id, title, needs_review }) =>
            needs_review && (
              <NeedsReviewNotice
                key={id}
                id={id}
                review={needs_review}
                title={title === heading ? undefined : title}
              />
            ),
        )}
      {more > 0 && <p className="mt-1 pl-5 text-faint text-xs">and {more} more replaced or in doubt</p>}
    </>
  );
}
