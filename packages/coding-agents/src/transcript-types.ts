/**
 * What whytrail may know of a conversation. No event holds a prompt, thinking or a tool's output, so no later step can
 * store one.
 */
export type ConversationEvent = {
  /** Milliseconds since 1970, where the transcript says. */ at?: number;
  bySubagent?: true;
} & (
  | Edit
  | { kind: "said"; text: string }
  | { kind: "plan"; text: string }
  | Choice
  /** The person wrote something. Its words are left out. */
  | { kind: "prompted" }
  /** The agent ran `git commit`, and it succeeded. */
  | { kind: "committed" }
);

/** An edit that the agent's tool reported as done. */
export interface Edit {
  kind: "edit";
  /** Absolute, as the agent saw it. */
  path: string;
  /** Compare these trimmed: Claude Code reports leading tabs as spaces. A subagent's may be parts of lines. */
  added: string[];
  removed: string[];
}

/** A question that the person answered by picking an option that the agent had written. A typed answer is a prompt. */
export interface Choice {
  kind: "choice";
  question: string;
  picked: Option[];
  passedOver: Option[];
}

export interface Option {
  label: string;
  description: string;
}
