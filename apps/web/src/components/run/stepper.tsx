import { Check, CircleHelp, LoaderCircle, type LucideIcon, Minus, Pause, X } from "lucide-react";
import { cn } from "@/lib/cn.ts";
import { Text } from "../ui/text.tsx";

const STATES = {
  pending: ["Not started", "border-line-strong text-faint", undefined],
  running: ["Running", "border-accent bg-accent-wash text-accent", LoaderCircle],
  waiting: ["Needs your answer", "border-accent bg-accent-wash text-accent", CircleHelp],
  stopped: ["Stopped", "border-warn/50 bg-warn-wash text-warn", Pause],
  done: ["Done", "border-good/50 bg-good-wash text-good", Check],
  failed: ["Failed", "border-bad/50 bg-bad-wash text-bad", X],
  skipped: ["Skipped", "border-line-strong border-dashed text-faint", Minus],
} satisfies Record<string, [string, string, LucideIcon | undefined]>;

export interface Step {
  name: string;
  state: keyof typeof STATES;
  /** How it came out, in a line. */
  outcome?: string | null | undefined;
}

/** A run's phases: across the page, and down it on a phone. */
export function Stepper({ steps }: { steps: Step[] }) {
  return (
    <ol aria-label="Phases" className="grid lg:auto-cols-fr lg:grid-flow-col">
      {steps.map(({ name, state, outcome }, at) => {
        const [label, look, Icon] = STATES[state];
        const isCurrent = state === "running" || state === "waiting" || state === "stopped";
        return (
          <li
            key={name}
            aria-current={isCurrent ? "step" : undefined}
            className="group/step flex min-w-0 gap-x-3 gap-y-2 lg:flex-col"
          >
            <div aria-hidden className="flex items-center gap-1 max-lg:flex-col lg:gap-2 lg:pr-2">
              <span
                className={cn("grid size-6 shrink-0 place-items-center rounded-full border text-xs", look)}
              >
                {Icon ? (
                  <Icon className={cn("size-3.5", state === "running" && "motion-safe:animate-spin")} />
                ) : (
                  at + 1
                )}
              </span>
              <span
                className={cn(
                  "flex-1 group-last/step:hidden max-lg:mb-1 max-lg:w-px lg:h-px",
                  state === "done" ? "bg-good/40" : "bg-line-strong",
                )}
              />
            </div>
            <div className="min-w-0 max-lg:pt-0.5 max-lg:pb-3 max-lg:group-last/step:pb-0 lg:pr-5">
              <p className={cn("font-medium", (state === "pending" || state === "skipped") && "text-faint")}>
                {name}
              </p>
              <p title={outcome ?? undefined} className="text-faint text-xs leading-4.5 lg:line-clamp-3">
                <span className={outcome ? "sr-only" : undefined}>
                  {label}
                  {outcome && ": "}
                </span>
                {outcome && <Text>{outcome}</Text>}
              </p>
            </div>
          </li>
        );
      })}
    </ol>
  );
}
