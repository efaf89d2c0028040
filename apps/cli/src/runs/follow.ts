import {
  answerRun,
  canCancel,
  cancelRun,
  type RunEvent,
  type RunHome,
  type RunState,
  readEvents,
  readRun,
  replyFromEvent,
  watchRun,
} from "@whytrail/engine";
import { tell } from "../output.ts";
import { askRunQuestion, canAsk } from "./ask.ts";
import { replyText } from "./describe.ts";
import { startSpinners } from "./spinners.ts";

export interface FollowOptions {
  /** Also prints each whole reply. */
  verbose?: boolean | undefined;
  /** Ctrl+C stops watching, and leaves the run going. */
  onlooker?: boolean | undefined;
}

/**
 * Shows a run's progress on stderr, from its latest start until it has no process. On a terminal it asks the run's
 * questions and goes on. Ctrl+C cancels the run; at a question it leaves the run waiting.
 */
export async function followRun(home: RunHome, id: string, options: FollowOptions = {}): Promise<RunState> {
  for (;;) {
    const state = await followProcess(home, id, options);
    if (state.status !== "waiting" || !state.question || !canAsk()) return state;
    const answer = await askRunQuestion(state.question);
    const now = readRun(home, id);
    // It may have been answered in the dashboard meanwhile.
    if (now.question?.id !== state.question.id) tell("That question was settled elsewhere.");
    else if (answer) answerRun(home, id, answer, state.question.id);
    else return now;
  }
}

async function followProcess(home: RunHome, id: string, options: FollowOptions): Promise<RunState> {
  const spinners = startSpinners();
  const interrupted = new AbortController();
  const interrupt = (): void => interrupted.abort();
  // Once only, so that a second Ctrl+C does not wait for the cancel.
  process.once("SIGINT", interrupt);
  let shown = readEvents(home, id).findLastIndex(({ type }) => type === "started") + 1;
  let updated: string | undefined;
  try {
    for await (const state of watchRun(home, id, interrupted.signal)) {
      if (state.updated_at !== updated || state.status !== "running") {
        const events = readEvents(home, id);
        for (const line of events.slice(shown).flatMap((event) => eventLines(event, options)))
          spinners.tell(line);
        [shown, updated] = [events.length, state.updated_at];
      }
      if (state.status !== "running") return state;
      spinners.show(state.active);
    }
  } finally {
    spinners.stop();
    process.off("SIGINT", interrupt);
  }
  const state = readRun(home, id);
  if (options.onlooker || !canCancel(state)) return state;
  tell("Cancelling…");
  return cancelRun(home, id);
}

function eventLines(event: RunEvent, { verbose }: FollowOptions): string[] {
  if (event.type === "said") return [event.text];
  const reply = verbose ? replyFromEvent(event) : undefined;
  return reply ? [`\n${replyText(reply)}\n`] : [];
}
