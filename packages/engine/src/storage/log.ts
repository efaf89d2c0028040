import { appendFileSync } from "node:fs";
import { readIfPresent } from "@whytrail/system";
import { type RunHome, runPath } from "./home.ts";
import { parseAs } from "./json-file.ts";
import { eventSchema, type NewEvent, type RunEvent } from "./schema.ts";

export const eventLogPath = (home: RunHome, id: string): string => runPath(home, id, "events.jsonl");

/**
 * The newline comes before the event, so that a line torn by a crash does not take the next one with it. The log is
 * not synced to disk: a power cut can lose the last steps, which are then done again.
 */
export function appendEvent(home: RunHome, id: string, event: NewEvent): RunEvent {
  // The time comes first, where `listRunIds` finds it without reading the line.
  const timed = { at: new Date().toISOString(), ...event };
  appendFileSync(eventLogPath(home, id), `${event.type === "created" ? "" : "\n"}${JSON.stringify(timed)}`);
  return timed;
}

/** Lines that are torn, or of a type that a later release added, are passed over. */
export function readEvents(home: RunHome, id: string): RunEvent[] {
  const lines = readIfPresent(eventLogPath(home, id))?.toString().split("\n") ?? [];
  return lines.flatMap((line) => parseAs(eventSchema, line) ?? []);
}
