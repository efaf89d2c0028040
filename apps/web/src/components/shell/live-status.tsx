"use client";

import { cn } from "@/lib/cn.ts";
import { type ConnectionState, useRevision } from "./use-revision.ts";

const STATES: Record<ConnectionState, string> = {
  live: "Live",
  stopped: "Disconnected",
  refused: "Signed out",
};

/** Refreshes the page when the repository changes. */
export function LiveStatus({ revision }: { revision: string }) {
  const state = useRevision("/api/revision", revision);
  return (
    <p role="status" className="flex items-center gap-2 px-2 text-faint text-xs">
      <span className={cn("size-1.5 rounded-full", state === "live" ? "bg-good" : "bg-bad")} />
      <span className="max-md:sr-only">{STATES[state]}</span>
      {state !== "live" && (
        <span className="fixed inset-x-4 bottom-4 mx-auto w-fit rounded-lg border border-line-strong bg-raised px-4 py-2.5 text-ink text-sm shadow-lg">
          To reconnect, run <code>whytrail dashboard</code>
          {state === "refused" && " and open its link"}.
        </span>
      )}
    </p>
  );
}
