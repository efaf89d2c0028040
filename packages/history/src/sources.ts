// Apart from the schema, so that reading an entry builds none.
export const SOURCES = [
  "note",
  "message",
  "comment",
  "diff",
  "model",
  "run",
  "adr",
  "pr",
  "conversation",
] as const;

export const PLACES = ["comment", "docstring", "changelog", "docs", "test"] as const;
