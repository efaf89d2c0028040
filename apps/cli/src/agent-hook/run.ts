import { json } from "node:stream/consumers";
import { answerHook } from "./answer.ts";
import { lookUpWithin, tellFault } from "./look-up.ts";

/** After this long, a hook says what it has found so far. */
const LOOK_UP_MS = 3000;
/** After this long, the agent goes on without it. */
const DEADLINE_MS = 5000;

/** Answers the payload on stdin, and exits with 0 whatever happens. */
export async function runHook(agent: string, moment: string): Promise<void> {
  const signal = AbortSignal.timeout(DEADLINE_MS);
  // Recording a commit is never cut short.
  if (moment !== "after-shell") signal.addEventListener("abort", () => setImmediate(process.exit, 0));
  const lookUp = lookUpWithin(LOOK_UP_MS);
  const reply = await json(process.stdin)
    .then((payload) => answerHook(agent, moment, payload, { signal, lookUp }))
    .catch(tellFault);
  // Exit at once, without waiting for a read that timed out.
  process.stdout.write(reply ? `${JSON.stringify(reply)}\n` : "", () => process.exit(0));
}
