"use client";

import { useRouter } from "next/navigation";
import { useEffect, useState, useTransition } from "react";
import { cn } from "@/lib/cn.ts";

const POLL_MS = 1500;
const RETRY_MS = 3000;

const STATES = {
  live: "Live",
  stopped: "Disconnected",
  refused: "Signed out",
};

/** Refreshes the page when the repository changes. It polls, since six open streams would stall a browser. */
export function Live({ revision }: { revision: string }) {
  const router = useRouter();
  const [state, setState] = useState<keyof typeof STATES>("live");
  const [refreshing, startRefresh] = useTransition();

  useEffect(() => {
    if (refreshing) return;
    let timer: ReturnType<typeof setTimeout>;
    let ended = false;
    const poll = async () => {
      const started = performance.now();
      const found = document.hidden ? undefined : await currentRevision();
      if (ended) return;
      if (found) setState(found.state);
      if (found?.revision && found.revision !== revision) startRefresh(() => router.refresh());
      // A large history takes longer to check, and is then checked less often.
      const pause = Math.min(Math.max(POLL_MS, 5 * (performance.now() - started)), RETRY_MS);
      timer = setTimeout(poll, found && found.state !== "live" ? RETRY_MS : pause);
    };
    timer = setTimeout(poll, POLL_MS);
    return () => {
      ended = true;
      clearTimeout(timer);
    };
  }, [revision, refreshing, router]);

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

async function currentRevision(): Promise<{ state: keyof typeof STATES; revision?: string }> {
  try {
    const response = await fetch("/api/revision");
    if (!response.ok) return { state: response.status === 401 ? "refused" : "stopped" };
    const { revision }: { revision: string } = await response.json();
    return { state: "live", revision };
  } catch {
    return { state: "stopped" };
  }
}
