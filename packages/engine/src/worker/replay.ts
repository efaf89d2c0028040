import type { RunAnswer, RunEvent } from "../storage/schema.ts";

/** What earlier processes of a run have done. */
export interface EarlierWork {
  steps: Map<string, { value: unknown }>;
  answers: Map<string, RunAnswer>;
  messages: unknown[];
  /** How often `run.say` logged each line, by `lineKey`. */
  said: Map<string, number>;
}

/**
 * Includes the step that said the line. A replay skips finished steps, so their lines must not hide the same words
 * said elsewhere.
 */
export const lineKey = ({ text, within = "" }: { text: string; within?: string | undefined }): string =>
  `${within}\n${text}`;

export function collectEarlierWork(events: readonly RunEvent[]): EarlierWork {
  const past: EarlierWork = { steps: new Map(), answers: new Map(), messages: [], said: new Map() };
  for (const event of events) {
    if (event.type === "step") past.steps.set(event.name, { value: event.value });
    if (event.type === "answered") past.answers.set(event.question, event.answer);
    if (event.type === "message") past.messages.push(event.value);
    if (event.type === "said") past.said.set(lineKey(event), (past.said.get(lineKey(event)) ?? 0) + 1);
  }
  return past;
}
