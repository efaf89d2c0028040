import { type Fields, fields, parse } from "../json.ts";

/** The line holds Codex's instructions too. */
export const FIRST_LINE_BYTES = 128 * 1024;

/** What a thread's file says of itself, given its start. */
export const threadFacts = (start: string): Fields => fields(parse(start.split("\n", 1)[0] ?? "").payload);
