/** claude and gemini run a prompt that begins with `/` as a command, so none begins with the caller's text. */
const OPENING = "This request comes from whytrail. Nobody can answer a question or approve a tool.";

export interface Framing {
  note?: string | undefined;
  /** Given where the CLI has no other way to take it. */
  schema?: Record<string, unknown> | undefined;
}

export function framePrompt(prompt: string, { note, schema }: Framing = {}): string {
  const format = schema && `Reply with JSON alone, fitting this JSON Schema:\n${JSON.stringify(schema)}`;
  return [OPENING, note, prompt, format].filter(Boolean).join("\n\n");
}

export const ESCAPED_AT_NOTE =
  "A backslash was put before every at sign below, for transport. It is not in the files or the " +
  "original text: read past it, and never write it.";
