import * as z from "zod/mini";
import type { Access, AgentEvent, FailureCause, Usage } from "../types.ts";
import type { CliDefinition } from "./definition.ts";

export interface CliCall {
  definition: CliDefinition;
  access: Access;
  cwd: string;
  checkout?: string | undefined;
  env: NodeJS.ProcessEnv;
  prompt: string;
  schema: Record<string, unknown> | undefined;
  /** A UUID, so it cannot be read as an option. */
  resume: string | undefined;
  /** Writes a private file that lasts as long as the call, and gives its path. */
  file(name: string, content: string): string;
}

/** How to start a CLI for one call. */
export interface CliLaunch {
  args: string[];
  env?: Record<string, string>;
  input: string;
  /** Turns the reply back into the form that the caller asked for. */
  restore?(reply: string): string;
}

/** What a line of a CLI's output tells. */
export type CliEvent =
  | AgentEvent
  | { type: "conversation"; id: string }
  /** The text that follows is a new message. The last message is the reply, unless `finished` has one. */
  | { type: "message" }
  | { type: "usage"; usage: Usage }
  | { type: "finished"; reply?: string | undefined }
  /** With `retrying`, the CLI means to carry on and is stopped. */
  | { type: "failed"; message: string; cause?: FailureCause | undefined; retrying?: boolean };

/** All that differs between the CLIs. */
export interface Dialect {
  launch(call: CliCall): CliLaunch | Promise<CliLaunch>;
  readEvent(event: unknown): CliEvent[];
  readStderr?(line: string): CliEvent[];
  /** What its exit codes mean, for a failure whose message names no cause. */
  exitCodes?: Record<number, FailureCause>;
  /** The figures that it reports for the whole conversation so far. */
  cumulative: (keyof Usage)[];
  /** In characters. */
  promptLimit?: number;
  /** How a user signs in. */
  login: string;
}

type Reader = (event: unknown) => CliEvent[] | undefined;

/** Reads an event that fits the schema, and ignores any other. */
export function eventReader<T>(schema: z.ZodMiniType<T>, read: (event: T) => CliEvent[]): Reader {
  return (event) => {
    const parsed = schema.safeParse(event);
    return parsed.success ? read(parsed.data) : undefined;
  };
}

/** Reads an event by its `type`. Versions differ between users, so one that is unknown tells nothing. */
export function readByType(readers: Record<string, Reader>): (event: unknown) => CliEvent[] {
  const known = new Map(Object.entries(readers));
  const typed = z.object({ type: z.string() });
  return (event) => known.get(typed.safeParse(event).data?.type ?? "")?.(event) ?? [];
}

/** A field whose absence, or change of form, must not cost the whole event. */
export function lenient<T extends z.ZodMiniType>(schema: T) {
  return z.catch(z.optional(schema), undefined);
}

export const optionalNumber = lenient(z.number().check(z.minimum(0)));

const DETAIL_KEYS = ["command", "file_path", "pattern", "query", "dir_path", "path"];

/** Names what a tool works on, and never the content that it writes. */
export function toolEvent(name: string, input: Record<string, unknown> | undefined): AgentEvent {
  const detail = DETAIL_KEYS.map((key) => input?.[key]).find((value) => typeof value === "string");
  return { type: "tool", name, detail: detail ?? "" };
}
