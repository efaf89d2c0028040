import type { Overview } from "@whytrail/search";
import { formatCount } from "@whytrail/system/wording";

/** How many fixes and features say why. */
export function Coverage({ total, withReason }: Overview["changes"]) {
  if (total === 0) return null;
  return (
    <p className="-mt-3 mb-5 flex items-center gap-2.5 text-soft">
      <svg
        aria-hidden
        viewBox="0 0 100 4"
        preserveAspectRatio="none"
        className="h-1.5 w-12 shrink-0 rounded-full bg-selected sm:w-20"
      >
        <rect height={4} width={(100 * withReason) / total} className="fill-bar-decision" />
      </svg>
      <span>
        <span className="font-medium text-ink tabular-nums">
          {formatCount(withReason)} of {formatCount(total)}
        </span>{" "}
        fixes and features {withReason === 1 ? "has" : "have"} a reason
      </span>
    </p>
  );
}
