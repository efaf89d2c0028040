import type { Redactor } from "@whytrail/redact";
import { errorMessage } from "@whytrail/system";
import type { Stop } from "../storage/schema.ts";

/** Unwinds a kind's `execute` to end the process's work. Whoever catches it must throw it on. */
export class RunStopped extends Error {
  override name = "RunStopped";
  /** Undefined leaves the run interrupted. */
  readonly stop: Stop | undefined;

  constructor(stop?: Stop) {
    super(stop?.error ?? `The run is ${stop?.status ?? "interrupted"}.`);
    this.stop = stop;
  }
}

export function errorToStop(error: unknown, redactor: Redactor): Stop | undefined {
  return error instanceof RunStopped
    ? error.stop
    : { status: "failed", error: redactor.text(errorMessage(error)) };
}
