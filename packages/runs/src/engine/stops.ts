import type { Stop } from "./schema.ts";

/** Unwinds a kind's `execute` to end the process's work. Whoever catches it must throw it on. */
export class RunStopped extends Error {
  override name = "RunStopped";
  readonly stop: Stop;

  constructor(stop: Stop) {
    super(stop.error ?? `The run is ${stop.status}.`);
    this.stop = stop;
  }
}
