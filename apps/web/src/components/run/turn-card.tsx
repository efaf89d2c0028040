import type { TurnFacts } from "@whytrail/engine";
import { counted } from "@whytrail/system/wording";
import type { ReactNode } from "react";
import { costLabel, durationLabel } from "@/lib/format.ts";
import { Badge } from "../ui/badge.tsx";
import { Text } from "../ui/text.tsx";

interface Props {
  turn: Omit<TurnFacts, "text">;
  /** What the agent does in this turn, such as "proposes". */
  voice: string;
  badge?: ReactNode;
  children: ReactNode;
}

/** A finished turn, with how it came about. */
export function TurnCard({ turn, voice, badge, children }: Props) {
  const { agent, attempts, degraded, substituted, usage } = turn;
  const tokens = usage.input_tokens + usage.output_tokens;
  const facts = [
    durationLabel(turn.duration_ms),
    attempts > 1 && counted(attempts, "try", "tries"),
    tokens > 0 && counted(tokens, "token"),
    usage.cost_usd !== null && costLabel(usage.cost_usd),
  ];
  return (
    <article
      aria-label={`${agent} ${voice}`}
      className="flex min-w-0 flex-col rounded-lg border bg-raised shadow-xs"
    >
      <header className="flex min-h-10 flex-wrap items-center gap-x-2 gap-y-1 border-b px-4 py-2">
        <span className="font-semibold">{agent}</span>
        <span className="mr-auto text-faint">{voice}</span>
        {badge}
      </header>
      {degraded && (
        <p className="border-b bg-warn-wash px-4 py-2 text-soft text-xs leading-5">
          <strong className="font-semibold text-warn">Degraded.</strong> The fallback took this turn after{" "}
          {degraded.agent ?? "the first agent"} failed {counted(degraded.attempts, "time")}:{" "}
          <Text>{degraded.reason}</Text>
        </p>
      )}
      <div className="flex-1 space-y-3 p-4">{children}</div>
      <footer className="flex flex-wrap items-center justify-between gap-2 px-4 pb-3 text-faint text-xs">
        {facts.filter(Boolean).join(" · ")}
        {substituted && <Badge title={substituted.reason}>Substitute for {substituted.wanted}</Badge>}
      </footer>
    </article>
  );
}

export function ComingTurn({ children }: { children: ReactNode }) {
  return (
    <p className="flex min-h-20 items-center justify-center rounded-lg border border-line-strong border-dashed p-4 text-center text-faint">
      {children}
    </p>
  );
}
