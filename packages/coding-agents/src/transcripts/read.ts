// Transcripts are read from the end: a commit needs only the last part of a file that may hold gigabytes.
import type { ConversationEvent } from "../transcript-types.ts";
import { type Budget, OpenFile } from "./open-file.ts";
import type { Conversation, TranscriptFile, TranscriptFormat } from "./types.ts";

type Format = Pick<TranscriptFormat, "reader">;

/** By the path of a file. */
export type Positions = Record<string, number>;

export interface ConversationOptions {
  /** What an earlier read gave. */
  from?: Positions | undefined;
  /** For all the files together. The newest bytes are read, and the rest is left out. */
  maxBytes?: number | undefined;
  /** Leaves out what happened before this time. */
  since?: number | undefined;
  /** Is shown the events from the newest back. The first that it accepts is the oldest one given. */
  isEnough?: ((event: ConversationEvent) => boolean) | undefined;
}

/** A file's time may be rounded down, by as much as two seconds on FAT. */
const CLOCK_SLACK_MS = 2000;

function* fileEvents(
  format: Format,
  file: TranscriptFile,
  budget: Budget,
  saved: number,
  positions: Positions,
): Generator<ConversationEvent, undefined> {
  const opened = OpenFile.open(file.path);
  if (!opened) return;
  try {
    const from = opened.startsLine(saved) ? saved : 0;
    positions[file.path] = opened.endOfLines(from);
    const read = format.reader(file, opened);
    for (const line of opened.linesLastFirst(from, budget)) {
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

function* merged(
  format: Format,
  files: TranscriptFile[],
  { from, maxBytes = Number.POSITIVE_INFINITY, since = Number.NEGATIVE_INFINITY }: ConversationOptions,
  positions: Positions,
): Generator<ConversationEvent> {
  const budget = { bytes: maxBytes };
  // Until a file is opened, its own time stands for its newest event's. So an old subagent's is never opened.
  const sources = files.map((file) => ({
    events: fileEvents(format, file, budget, from?.[file.path] ?? 0, positions),
    next: undefined as ConversationEvent | undefined,
    at: file.isSubagent ? file.modified + CLOCK_SLACK_MS : Number.POSITIVE_INFINITY,
  }));
  try {
    while (sources.length > 0) {
      const newest = sources.reduce((a, b) => (b.at > a.at ? b : a));
      if (newest.at < since) return;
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

/** A conversation's events with its subagents', read only as far as they are taken, in bounded memory. */
export function eventsNewestFirst(
  format: Format,
  { files }: Pick<Conversation, "files">,
  options: Omit<ConversationOptions, "isEnough"> = {},
): Generator<ConversationEvent> {
  return merged(format, files, options, {});
}

/** A conversation's events with its subagents', in order, and the positions at which a later read can begin. */
export function readConversation(
  format: Format,
  { files }: Pick<Conversation, "files">,
  options: ConversationOptions = {},
): { events: ConversationEvent[]; positions: Positions } {
  // A file that is too old to be opened is passed over whole.
  const positions = Object.fromEntries(files.map(({ path, size }) => [path, size]));
  const events: ConversationEvent[] = [];
  for (const event of merged(format, files, options, positions)) {
    events.push(event);
    if (options.isEnough?.(event)) break;
  }
  return { events: events.reverse(), positions };
}

/** The `read` of a format. */
export function fileReader(reader: Format["reader"]): TranscriptFormat["read"] {
  return (given, { from = 0, maxBytes = Number.POSITIVE_INFINITY } = {}) => {
    const file = typeof given === "string" ? { path: given, size: 0, modified: 0, isSubagent: false } : given;
    const positions = { [file.path]: from };
    const events = [...fileEvents({ reader }, file, { bytes: maxBytes }, from, positions)].reverse();
    return { events, position: positions[file.path] ?? from };
  };
}
