import {
  type Budget,
  continueRun,
  type RunHome,
  type RunState,
  readRun,
  requireAgents,
} from "@whytrail/engine";
import { BadArguments, UserError } from "@whytrail/system";
import { debateContinuationSchema } from "./schema.ts";

/** Gives a debate that has ended further rounds, from a revised proposal. `given` fits `continuationSchema`. */
export function continueDebate(home: RunHome, id: string, given: unknown, budget: Budget = {}): RunState {
  const { data, error } = debateContinuationSchema.safeParse(given);
  if (error) throw new BadArguments(error.issues.map(({ message }) => message).join(" "));
  const { kind, status } = readRun(home, id);
  if (kind !== "debate") throw new UserError(`Run ${id} is not a debate.`);
  if (status !== "finished") {
    throw new UserError(
      `Only a finished debate can be continued, and ${id} is ${status}. \`whytrail runs show ${id}\` says what can be done.`,
    );
  }
  requireAgents(home);
  return continueRun(home, id, data, budget);
}
