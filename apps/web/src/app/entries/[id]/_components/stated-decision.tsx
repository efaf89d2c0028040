import type { FoundDecision } from "@whytrail/search";
import { Undo2 } from "lucide-react";
import { reinstateAction } from "@/components/decision/actions.ts";
import { isCapturing } from "@/components/decision/is-capturing.ts";
import { NeedsReviewNotice } from "@/components/decision/needs-review.tsx";
import { Replacement, StandingBadge } from "@/components/decision/status.tsx";
import { Supersede } from "@/components/decision/supersede.tsx";
import { DecisionDetails } from "@/components/entry/findings.tsx";
import { ActionButton } from "@/components/ui/action-button.tsx";
import { standingOf } from "@/lib/standing.ts";

/** A decision in full, with its own status and what can be done about it. */
export async function StatedDecision({ decision }: { decision: FoundDecision }) {
  const { id, title, status, needs_review } = decision;
  const standing = standingOf(decision);
  return (
    <DecisionDetails
      decision={decision}
      hasEnded={status !== "active"}
      badge={<StandingBadge standing={standing} />}
    >
      <Replacement decision={decision} />
      {needs_review && <NeedsReviewNotice id={id} review={needs_review} />}
      <div className="mt-3 flex flex-wrap gap-2 empty:hidden">
        {status === "active" && (await isCapturing()) && <Supersede id={id} title={title} />}
        {standing === "Retired" && (
          <ActionButton action={reinstateAction.bind(null, id)} vanishes>
            <Undo2 /> Put back in force
          </ActionButton>
        )}
      </div>
    </DecisionDetails>
  );
}
