const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Lets `work` end its children on Ctrl-C, which does not reach them, and then dies of the signal as usual. */
export async function untilInterrupted<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  const interrupt = (name: NodeJS.Signals): void => stop.abort(name);
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    return await work(stop.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
    if (stop.signal.aborted) process.kill(process.pid, stop.signal.reason);
  }
}
