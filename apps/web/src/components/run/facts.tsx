import type { RunState } from "@whytrail/engine";
import { formatCount } from "@whytrail/system/wording";
import type { ReactNode } from "react";
import { costLabel, durationLabel, momentLabel } from "@/lib/format.ts";
import { timeLimitLabel } from "@/lib/runs/labels.ts";
import { CopyButton } from "../ui/copy-button.tsx";
import { TickingDuration } from "./ticking-duration.tsx";

export type LabelledFacts = Record<string, ReactNode>;

/** What a run has used, against its limits, after the facts of its kind. */
export function RunFacts({
  run: { usage, budget, ...run },
  facts,
}: {
  run: RunState;
  facts?: LabelledFacts | undefined;
}) {
  const tokens = usage.input_tokens + usage.output_tokens;
  const of = (limit: number | undefined, label: (limit: number) => string) =>
    limit ? ` of ${label(limit)}` : "";
  const all: LabelledFacts = {
    ...facts,
    Started: momentLabel(run.created_at),
    Time: (
      <span className="tabular-nums">
        {run.status === "running" ? (
          <TickingDuration ms={run.elapsed_ms} since={run.updated_at} />
        ) : (
          durationLabel(run.elapsed_ms)
        )}
        {of(budget.minutes, timeLimitLabel)}
      </span>
    ),
    Calls: formatCount(usage.calls),
    Tokens: tokens > 0 ? formatCount(tokens) + of(budget.tokens, formatCount) : "Not reported",
    Cost:
      costLabel(usage.cost_usd) +
      (usage.cost_usd === null ? "" : ` reported${of(budget.cost_usd, costLabel)}`),
  };
  return <FactList facts={all} />;
}

/** `copied` names the facts that people paste into a terminal. */
export function FactList({ facts, copied = [] }: { facts: LabelledFacts; copied?: string[] }) {
  return (
    <dl className="grid grid-flow-dense grid-cols-2 gap-x-4 gap-y-2 border-y py-3 sm:flex sm:flex-wrap sm:gap-x-7">
      {Object.entries(facts).map(
        ([name, value]) =>
          value && (
            <div key={name} className={copied.includes(name) ? "col-span-2" : undefined}>
              <dt className="text-faint text-xs">{name}</dt>
              {copied.includes(name) ? (
                <dd className="flex items-center gap-1">
                  <code className="min-w-0 text-xs leading-5">{value}</code>
                  <CopyButton label={`Copy the ${name.toLowerCase()}`} text={String(value)} />
                </dd>
              ) : (
                <dd className={/^[\d$]/.test(String(value)) ? "tabular-nums" : undefined}>{value}</dd>
              )}
            </div>
          ),
      )}
    </dl>
  );
}
