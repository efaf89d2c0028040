import type { RunState } from "@whytrail/engine";
import { CircleDot } from "lucide-react";
import { Notice } from "@/components/run/notice.tsx";
import { ActionButton } from "@/components/ui/action-button.tsx";
import { buttonClass } from "@/components/ui/button.tsx";
import { Link } from "@/components/ui/link.tsx";
import { debateHref } from "@/lib/routes.ts";
import { abandonReviewAction, endReviewAction } from "../../actions.ts";

export function OpenReview({ run: { id, title, status } }: { run: RunState }) {
  return (
    <Notice tone="warn" icon={CircleDot} title="A review is still open">
      <p>Finish “{title}” before you start another.</p>
      <div className="mt-2 flex flex-wrap gap-2 text-ink">
        <Link href={debateHref(id)} className={buttonClass()}>
          Go to it
        </Link>
        {status !== "running" && (
          <>
            <ActionButton action={endReviewAction.bind(null, id)}>End it</ActionButton>
            <ActionButton action={abandonReviewAction.bind(null, id)}>Abandon it</ActionButton>
          </>
        )}
      </div>
    </Notice>
  );
}
