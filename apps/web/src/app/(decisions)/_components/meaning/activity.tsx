"use client";

import type { MeaningProgress } from "@whytrail/search";
import { formatCount, megabytes } from "@whytrail/system/wording";
import { ActionButton } from "@/components/ui/action-button.tsx";
import { Button } from "@/components/ui/button.tsx";
import { ProblemAlert } from "@/components/ui/states.tsx";
import { dismissMeaningFailureAction, stopMeaningAction } from "../../actions.ts";
import { useMeaning } from "./context.tsx";

/** Below the search: how far turning it on has come, or why that failed. */
export function MeaningActivity() {
  const { stage, view, openSettings } = useMeaning();
  if (stage === "failed" && view?.failure) {
    return (
      <div className="mt-4 flex flex-wrap justify-end gap-2">
        <div className="w-full">
          <ProblemAlert title="Search by meaning could not be turned on" message={view.failure} />
        </div>
        <ActionButton action={dismissMeaningFailureAction} variant="ghost" vanishes>
          Dismiss
        </ActionButton>
        <Button onClick={openSettings}>Try again…</Button>
      </div>
    );
  }
  return stage !== "off" && view?.progress && <Progress {...view.progress} />;
}

function Progress({ phase, step, done, total }: MeaningProgress) {
  const amount = phase === "download" ? megabytes : formatCount;
  const counts = total ? `${amount(done)} of ${amount(total)}` : undefined;
  return (
    <section
      aria-label="Turning on search by meaning"
      className="mt-4 flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border bg-sunken px-3.5 py-3"
    >
      <div className="min-w-0 flex-1">
        <p className="flex flex-wrap justify-between gap-x-3">
          <span role="status" className="font-medium">
            {step}
          </span>
          <span className="text-faint tabular-nums">{counts}</span>
        </p>
        <svg
          role="progressbar"
          aria-label={step}
          aria-valuenow={total ? Math.floor((100 * done) / total) : undefined}
          aria-valuetext={counts}
          viewBox="0 0 100 4"
          preserveAspectRatio="none"
          className="my-1.5 h-1.5 w-full rounded-full bg-selected"
        >
          <rect
            height={4}
            width={total ? (100 * done) / total : 100}
            className={total ? "fill-bar-decision" : "fill-line-strong motion-safe:animate-pulse"}
          />
        </svg>
        <p className="text-faint text-xs">
          {phase === "embed"
            ? "Newest first. Search works meanwhile, and this goes on if you stop the dashboard."
            : "Search by words works meanwhile. Keep the dashboard running."}
        </p>
      </div>
      <ActionButton action={stopMeaningAction} vanishes>
        Cancel
      </ActionButton>
    </section>
  );
}
