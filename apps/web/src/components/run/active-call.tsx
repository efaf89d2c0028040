"use client";

import type { CallActivity } from "@whytrail/engine";
import { LoaderCircle } from "lucide-react";
import { use } from "react";
import { StreamedCalls } from "./run-stream.tsx";
import { TickingDuration } from "./ticking-duration.tsx";

/** A call that is under way, with the end of what its agent has said so far. */
export function ActiveCall({ call, voice }: { call: CallActivity; voice?: string | undefined }) {
  const streamed = use(StreamedCalls).get(call.name);
  const { text, tool } = streamed?.since === call.since ? streamed : call;
  return (
    <article
      aria-label={`${call.agent} is working`}
      className="min-w-0 rounded-lg border border-accent/40 bg-raised shadow-xs"
    >
      <header className="flex min-h-10 items-center gap-2 border-b px-4 py-2">
        <LoaderCircle className="size-4 text-accent motion-safe:animate-spin" />
        <span className="shrink-0 font-semibold">{call.agent}</span>
        <span className="shrink-0 text-faint">{voice ?? call.step}</span>
        <span className="ml-auto shrink-0 text-faint text-xs tabular-nums">
          <TickingDuration since={call.since} />
        </span>
      </header>
      {call.failures && (
        <ol aria-label="Failed tries" className="space-y-1 border-b px-4 py-2 text-warn text-xs">
          {call.failures.map((failure, at) => (
            <li key={at} className="line-clamp-3 break-words">
              Try {at + 1} failed. {failure}
            </li>
          ))}
        </ol>
      )}
      {tool && <code className="block truncate border-b px-4 py-1.5 text-faint text-xs">{tool}</code>}
      {/* Reversed, so that the newest words stay in view. */}
      <div className="m-4 flex max-h-72 flex-col-reverse overflow-hidden">
        <p className="whitespace-pre-wrap text-soft">{text.trim() || "Waiting for the first words…"}</p>
      </div>
    </article>
  );
}
