import type { Answer, RunEvent } from "./schema.ts";

/** What earlier processes of a run have done. */
export interface Past {
  steps: Map<string, { value: unknown }>;
  answers: Map<string, Answer>;
  messages: unknown[];
  /** How often each line was said, by `lineKey`. */
  said: Map<string, number>;
}

/** A line of a finished step is not said again in a replay, so it must not stand for the same words elsewhere. */
export const lineKey = ({ text, within = "" }: { text: string; within?: string | undefined }): string =>
  `${within}\n${text}`;

export function pastOf(events: readonly RunEvent[]): Past {
  const past: Past = { steps: new Map(), answers: new Map(), messages: [], said: new Map() };
  for (const event of events) {
    if (event.type === "step") past.steps.set(event.name, { value: event.value });
    if (event.type === "answered") past.answers.set(event.question, event.answer);
    if (event.type === "message") past.messages.push(event.value);
    if (event.type === "said") past.said.set(lineKey(event), (past.said.get(lineKey(event)) ?? 0) + 1);
  }
  return past;
}
