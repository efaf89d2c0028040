import { addUsage, NO_USAGE } from "../usage.ts";
import type { RunEvent, RunState } from "./schema.ts";

export function firstState({ type, at, ...identity }: Extract<RunEvent, { type: "created" }>): RunState {
  const times = { created_at: at, updated_at: at, elapsed_ms: 0 };
  return { ...identity, ...times, status: "running", usage: NO_USAGE, active: [] };
}

/** Undefined when the log has lost its first line. */
export function foldEvents([first, ...rest]: readonly RunEvent[]): RunState | undefined {
  return first?.type === "created" ? rest.reduce(applyEvent, firstState(first)) : undefined;
}

export function applyEvent(before: RunState, event: RunEvent): RunState {
  if (event.type === "noted" || event.type === "withdrawn") return before;
  // After a crash, the time until the next start was not spent working.
  const isWork = before.status === "running" && ["step", "said", "stopped"].includes(event.type);
  const worked = isWork ? Math.max(0, Date.parse(event.at) - Date.parse(before.updated_at)) : 0;
  const state = { ...before, updated_at: event.at, elapsed_ms: before.elapsed_ms + worked };
  switch (event.type) {
    case "created":
      return firstState(event);
    case "started": {
      const cleared = {
        question: undefined,
        result: undefined,
        cut_short: undefined,
        error: undefined,
        active: [],
      };
      return { ...state, ...cleared, status: "running", budget: event.budget ?? state.budget };
    }
    case "step":
      return event.usage ? { ...state, usage: addUsage(state.usage, event.usage) } : state;
    case "message":
      return { ...state, recorded_at: undefined };
    case "recorded":
      return { ...state, recorded_at: event.at };
    case "stopped": {
      const { status, question, result, cut_short, error } = event;
      return { ...state, status, question, result, cut_short, error, active: [] };
    }
    default:
      return state;
  }
}
