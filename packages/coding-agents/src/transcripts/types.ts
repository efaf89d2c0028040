import type { Environment } from "@whytrail/system";
import type { ConversationEvent } from "../transcript-types.ts";
import type { Line, OpenFile } from "./open-file.ts";

export interface TranscriptFile {
  path: string;
  size: number;
  /** Milliseconds since 1970. */
  modified: number;
  isSubagent: boolean;
  /** Where the agent was started, for a transcript that does not say so itself. */
  folder?: string | undefined;
  /** The byte from which on a later file took the conversation back. */
  rewoundFrom?: number | undefined;
}

export interface Conversation {
  id: string;
  /** Where it was started. It may have edited files anywhere. */
  folder: string | undefined;
  /** Its own files, then its subagents'. */
  files: TranscriptFile[];
  /** When the last of them was written. */
  modified: number;
}

/**
 * The events of one line, in order. It is given a file's lines from the last to the first, so it meets a tool's result
 * before the call, and a rewind before what was taken back.
 */
export type LineReader = (line: Line) => ConversationEvent[];

/** How one agent keeps its conversations. Nothing here throws or waits: what cannot be read is left out. */
export interface TranscriptFormat {
  /** A subagent's id gives the conversation that started it, where the agent tells them apart. */
  find(id: string, env: Environment): Conversation | undefined;
  /** With `since`, only those that were written at that time or later. */
  list(env: Environment, options?: { since?: number | undefined }): Conversation[];
  reader(file: TranscriptFile, opened: OpenFile): LineReader;
}
