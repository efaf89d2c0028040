import type { FoundEntry } from "@whytrail/search";
import { Clock, Combine, Replace, Undo2 } from "lucide-react";
import { Badge } from "../ui/badge.tsx";

/** Nothing for an entry that is active and committed, which most are. */
export function StatusBadges({ entry }: { entry: FoundEntry }) {
  return (
    <>
      {entry.status === "superseded" && (
        <Badge tone="warn">
          <Replace /> Superseded
        </Badge>
      )}
      {entry.status === "reverted" && (
        <Badge tone="bad">
          <Undo2 /> Reverted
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
