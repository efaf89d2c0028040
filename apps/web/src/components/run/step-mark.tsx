import {
  Check,
  CircleHelp,
  History,
  LoaderCircle,
  type LucideIcon,
  Minus,
  Pause,
  SkipForward,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/lib/cn.ts";

const STATES = {
  pending: ["Not started", "border-line-strong text-faint", undefined],
  open: ["In progress", "border-accent text-accent", undefined],
  running: ["Running", "border-accent bg-accent-wash text-accent", LoaderCircle],
  waiting: ["Needs your answer", "border-accent bg-accent-wash text-accent", CircleHelp],
  stopped: ["Stopped", "border-warn/50 bg-warn-wash text-warn", Pause],
  done: ["Done", "border-good/50 bg-good-wash text-good", Check],
  failed: ["Failed", "border-bad/50 bg-bad-wash text-bad", X],
  stale: ["Stale", "border-warn/50 bg-warn-wash text-warn", History],
  waived: ["Waived", "border-warn/70 border-dashed text-warn", SkipForward],
  skipped: ["Skipped", "border-line-strong border-dashed text-faint", Minus],
} satisfies Record<string, [string, string, LucideIcon | undefined]>;

export type StepState = keyof typeof STATES;

export const stepLabel = (state: StepState): string => STATES[state][0];

/** A state as a sign in a circle. `children` stand in for a state that has no sign. */
export function StepMark({ state, children }: { state: StepState; children?: ReactNode }) {
  const [, look, Icon] = STATES[state];
  return (
    <span
      aria-hidden
      className={cn("grid size-6 shrink-0 place-items-center rounded-full border text-xs", look)}
    >
      {Icon ? (
        <Icon className={cn("size-3.5", state === "running" && "motion-safe:animate-spin")} />
      ) : (
        children
      )}
    </span>
  );
}
