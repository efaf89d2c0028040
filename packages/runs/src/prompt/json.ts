/** What local reasoning models put before their reply. */
const THOUGHTS_END = "</think>";

/**
 * The JSON object that a reply consists of, bare or as a code block. With words around it, an answer cannot be told
 * from an example ("If all were well I would say: …"), and nothing that was cut off is repaired.
 */
export function findJsonObject(text: string): object | undefined {
  const body = unfenced(withoutThoughts(text.trim()));
  try {
    return body.startsWith("{") ? JSON.parse(body) : undefined;
  } catch {
    return undefined;
  }
}

function withoutThoughts(text: string): string {
  const end = text.startsWith("<think>") ? text.indexOf(THOUGHTS_END) : -1;
  return end < 0 ? text : text.slice(end + THOUGHTS_END.length).trim();
}

function unfenced(text: string): string {
  const [opening, fence] = /^(`{3,9}|~{3,9})[ \t]?(?:json[c5]?)?/i.exec(text) ?? [];
  return opening && fence && text.endsWith(fence) ? text.slice(opening.length, -fence.length).trim() : text;
}
