import { CODING_AGENTS } from "@whytrail/coding-agents";
import { fingerprint } from "./fingerprint.ts";

/** A hash of each conversation id that coding agents put in the environment, by the variable's name. */
export type ConversationIds = Record<string, string>;

const VARIABLES = Object.values(CODING_AGENTS).flatMap(({ variables }) => variables.conversation ?? []);

export function readConversationIds(env: Readonly<Record<string, string | undefined>>): ConversationIds {
  return Object.fromEntries(VARIABLES.flatMap((name) => (env[name] ? [[name, fingerprint(env[name])]] : [])));
}

/** Undefined when either side has no id. An agent that another one started has the ids of both. */
export function isSameConversation(a: ConversationIds = {}, b: ConversationIds = {}): boolean | undefined {
  if (Object.keys(a).length === 0 || Object.keys(b).length === 0) return undefined;
  const shared = Object.keys(a).filter((name) => name in b);
  return shared.length > 0 && shared.every((name) => a[name] === b[name]);
}
