import { createRedactor } from "@whytrail/redact";
import { errorMessage, fail, ok, type Result } from "@whytrail/system";
import { unstable_rethrow } from "next/navigation";

export function describeProblem(error: unknown): string {
  return createRedactor().text(errorMessage(error));
}

/** In production Next hides the message of anything thrown, so a failure travels as a value. */
export async function attempt<T>(work: () => Promise<T>): Promise<Result<T>> {
  try {
    return ok(await work());
  } catch (error) {
    unstable_rethrow(error);
    return fail(describeProblem(error));
  }
}
