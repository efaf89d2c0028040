// Transcripts are read from the end: a commit needs only the last part of a file that may hold gigabytes.
import type { ConversationEvent } from "../transcript-types.ts";
import { type Budget, OpenFile } from "./open-file.ts";
import type { Conversation, TranscriptFile, TranscriptFormat } from "./types.ts";

type Format = Pick<TranscriptFormat, "reader">;

/** A file's time may be rounded down, by as much as two seconds on FAT. */
const CLOCK_SLACK_MS = 2000;

function* fileEvents(
  format: Format,
  file: TranscriptFile,
  budget: Budget,
): Generator<ConversationEvent, undefined> {
  const opened = OpenFile.open(file.path);
  if (!opened) return;
  try {
    const read = format.reader(file, opened);
    for (const line of opened.linesLastFirst(budget)) {
      const events = read(line);
      for (let event = events.pop(); event; event = events.pop()) {
        // What a subagent is told comes from its parent, not from the person.
        if (!file.isSubagent) yield event;
        else if (event.kind !== "prompted") yield Object.assign(event, { bySubagent: true as const });
      }
    }
  } finally {
    opened.close();
  }
}

/**
 * A conversation's events with its subagents', read only as far as they are taken, in bounded memory. `maxBytes` is for
 * all the files together.
 */
export function* eventsNewestFirst(
  format: Format,
  { files }: Pick<Conversation, "files">,
  { maxBytes = Number.POSITIVE_INFINITY }: { maxBytes?: number } = {},
): Generator<ConversationEvent> {
  const budget = { bytes: maxBytes };
  // Until a file is opened, its own time stands for its newest event's. So an old subagent's is never opened.
  const sources = files.map((file) => ({
    events: fileEvents(format, file, budget),
    next: undefined as ConversationEvent | undefined,
    at: file.isSubagent ? file.modified + CLOCK_SLACK_MS : Number.POSITIVE_INFINITY,
  }));
  try {
    while (sources.length > 0) {
      const newest = sources.reduce((a, b) => (b.at > a.at ? b : a));
      if (newest.next) yield newest.next;
      newest.next = newest.events.next().value;
      // Going on with the other files would give a stretch with a hole in it.
      if (budget.bytes < 0) return;
      if (newest.next) newest.at = newest.next.at ?? newest.at;
      else sources.splice(sources.indexOf(newest), 1);
    }
  } finally {
    for (const { events } of sources) events.return(undefined);
  }
}
