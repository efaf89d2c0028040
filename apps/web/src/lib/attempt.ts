import { createRedactor } from "@whytrail/redact";
import { errorMessage } from "@whytrail/system";
import { unstable_rethrow } from "next/navigation";

export type Attempt<T> = { value: T; problem?: undefined } | { value?: undefined; problem: string };

export function describeProblem(error: unknown): string {
  return createRedactor().text(errorMessage(error));
}

/** In production Next hides the message of anything thrown, so a failure travels as a value. */
export async function attempt<T>(work: () => Promise<T>): Promise<Attempt<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    unstable_rethrow(error);
    return { problem: describeProblem(error) };
  }
}
