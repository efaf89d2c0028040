/** The schema is asked for in words, because servers differ in which schemas they accept, if any. */
export function systemPrompt(schema: Record<string, unknown> | undefined): string {
  const alone =
    "You have no tools and cannot open files. Work from the message, and say so when it is not enough.";
  if (!schema) return alone;
  return `${alone}\nReply with one JSON value and nothing else. It must fit this JSON Schema:\n${JSON.stringify(schema)}`;
}
