import { describeLimit, millisecondsLeft } from "../budget.ts";
import type { RunHome } from "../storage/home.ts";
import { isCancelAsked } from "../storage/owner.ts";
import type { Stop } from "../storage/schema.ts";
import type { RunJournal } from "./journal.ts";
import { RunStopped } from "./stops.ts";

const POLL_MS = 100;

export interface Interrupts {
  signal: AbortSignal;
  /** Aborts whatever is still under way, and stops watching. */
  end(stop: Stop | undefined): void;
}

/**
 * Watches for a cancel, which is a file because Windows has no signals, for the end of the run's time, and for the
 * loss of the run. The reason of `outside` is passed on.
 */
export function watchInterrupts(home: RunHome, journal: RunJournal, outside?: AbortSignal): Interrupts {
  const { id, budget } = journal.state;
  const controller = new AbortController();
  const deadline = performance.now() + (millisecondsLeft(journal.state) ?? Number.POSITIVE_INFINITY);
  const abort = (reason: unknown): void => {
    clearInterval(timer);
    controller.abort(reason);
  };
  const end = (stop: Stop | undefined): void => abort(new RunStopped(stop));
  const look = (): void => {
    if (!journal.holdsRun()) end(undefined);
    else if (isCancelAsked(home, id)) end({ status: "cancelled" });
    else if (outside?.aborted) abort(outside.reason);
    else if (performance.now() >= deadline) {
      end({ status: "out-of-budget", error: describeLimit("minutes", budget.minutes ?? 0) });
    }
  };
  const timer = setInterval(look, POLL_MS);
  outside?.addEventListener("abort", () => abort(outside.reason));
  look();
  return { signal: controller.signal, end };
}
