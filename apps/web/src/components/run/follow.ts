import type { RunUpdate } from "@/lib/runs/run-update.ts";

const AGAIN_MS = 1000;

/**
 * Reports a run's updates until `signal` aborts, and connects again after any break. A browser has six connections
 * to the dashboard for all its tabs, so one tab at a time holds a stream and the others ask once a second.
 */
export async function followRunStream(
  id: string,
  signal: AbortSignal,
  report: (update: RunUpdate) => void,
): Promise<void> {
  const url = `/api/runs/stream?${new URLSearchParams({ id })}`;
  while (!signal.aborted) {
    await navigator.locks.request("whytrail-run-stream", { ifAvailable: true }, (lock) =>
      listen(lock ? url : `${url}&once`, signal, report),
    );
    await new Promise((resolve) => setTimeout(resolve, AGAIN_MS));
  }
}

function listen(url: string, signal: AbortSignal, report: (update: RunUpdate) => void): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const source = new EventSource(url);
    const end = (): void => {
      source.close();
      signal.removeEventListener("abort", end);
      resolve();
    };
    source.onmessage = ({ data }) => report(JSON.parse(data));
    source.onerror = end;
    signal.addEventListener("abort", end);
  });
}
