import { existsSync } from "node:fs";
import { describeLimit, millisecondsLeft } from "./budget.ts";
import type { RunHome } from "./home.ts";
import { cancelPath } from "./owner.ts";
import type { RunState, Stop } from "./schema.ts";
import { RunStopped } from "./stops.ts";

const POLL_MS = 100;

export interface Interrupts {
  signal: AbortSignal;
  /** Aborts whatever is still under way, and stops watching. */
  end(stop: Stop): void;
}

/** Watches for a cancel, which is a file because Windows has no signals, and for the end of the run's time. */
export function watchInterrupts(home: RunHome, state: RunState): Interrupts {
  const controller = new AbortController();
  const deadline = performance.now() + (millisecondsLeft(state) ?? Number.POSITIVE_INFINITY);
  const end = (stop: Stop): void => {
    clearInterval(timer);
    controller.abort(new RunStopped(stop));
  };
  const look = (): void => {
    if (existsSync(cancelPath(home, state.id))) end({ status: "cancelled" });
    else if (performance.now() >= deadline) {
      end({ status: "out-of-budget", error: describeLimit("minutes", state.budget.minutes ?? 0) });
    }
  };
  const timer = setInterval(look, POLL_MS);
  look();
  return { signal: controller.signal, end };
}
