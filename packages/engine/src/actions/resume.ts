import { BadArguments, removeIfPresent, UserError } from "@whytrail/system";
import { renewedBudget, withLimits } from "../budget.ts";
import { loadRunConfig } from "../run-config.ts";
import type { RunHome } from "../storage/home.ts";
import { readEvents } from "../storage/log.ts";
import { cancelPath, withRunLock } from "../storage/owner.ts";
import type { Budget, NewEvent, RunAnswer, RunState, RunStatus } from "../storage/schema.ts";
import { DamagedRun, readRun } from "../storage/store.ts";
import { handToNewProcess } from "./hand-to-process.ts";
import { refuseWhileRecording } from "./record.ts";

const RESUMABLE: readonly RunStatus[] = ["interrupted", "failed", "out-of-budget"];

export const canResume = ({ status }: RunState): boolean => RESUMABLE.includes(status);

/** Goes on after the last finished step. A spent budget is granted again, or `budget` in its place. */
export function resumeRun(home: RunHome, id: string, budget: Budget = {}): RunState {
  // A broken config is reported here, and leaves the run as it is.
  loadRunConfig(home);
  return restart(home, id, RESUMABLE, (state, first) => {
    const allowance = withLimits(first, budget);
    const isRenewed = state.status === "out-of-budget" || Object.values(budget).some(Boolean);
    return [{ type: "started", budget: isRenewed ? renewedBudget(state, allowance) : undefined }];
  });
}

/** `question` is the one that the user saw, so that a page left open cannot answer a later one. */
export function answerRun(home: RunHome, id: string, given: RunAnswer, question?: string): RunState {
  const text = loadRunConfig(home).redactor.text(given.text?.trim() ?? "");
  return restart(home, id, ["waiting"], ({ question: asked }) => {
    if (!asked || (question !== undefined && question !== asked.id)) {
      throw new UserError("That question has been answered. Look at the run again.");
    }
    const choice = asked.choices.find(({ value }) => value === given.choice);
    if (!choice)
      throw new BadArguments(`Answer one of: ${asked.choices.map(({ value }) => value).join(", ")}.`);
    if (choice.asks_for && !text) throw new BadArguments(`That answer needs words too: ${choice.asks_for}`);
    const answer = { choice: choice.value, text: text || undefined };
    return [{ type: "answered", question: asked.id, answer }, { type: "started" }];
  });
}

/** Restarts a stopped run with one more of `run.messages`, and a fresh budget. */
export function continueRun(home: RunHome, id: string, message: unknown, budget: Budget = {}): RunState {
  const value = loadRunConfig(home).redactor.value(message);
  return restart(home, id, [...RESUMABLE, "finished", "waiting"], (state, first) => [
    { type: "message", value },
    { type: "started", budget: renewedBudget(state, withLimits(first, budget)) },
  ]);
}

function restart(
  home: RunHome,
  id: string,
  from: readonly RunStatus[],
  events: (state: RunState, firstBudget: Budget) => NewEvent[],
): RunState {
  readRun(home, id);
  return withRunLock(home, id, () => {
    const state = readRun(home, id);
    if (!from.includes(state.status)) {
      throw new UserError(
        `Run ${id} is ${state.status}. \`whytrail runs show ${id}\` says what can be done.`,
      );
    }
    const [created] = readEvents(home, id);
    if (created?.type !== "created")
      throw new DamagedRun(`The log of run ${id} is damaged, so it cannot go on.`);
    const next = events(state, created.budget);
    refuseWhileRecording(home, id);
    // A cancel that arrived after the run finished is dropped. Any other stays, and the new process carries it out.
    if (state.status === "finished") removeIfPresent(cancelPath(home, id));
    return handToNewProcess(home, state, next);
  });
}
