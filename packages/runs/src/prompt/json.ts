import { isLeadIn } from "./lead-in.ts";

/** What local reasoning models put before their reply. */
const THOUGHTS_END = "</think>";

/**
 * The JSON object that a reply consists of, bare or as a code block. With other words around it than a plain lead-in,
 * an answer cannot be told from an example ("If all were well I would say: …"). Nothing cut off is repaired.
 */
export function findJsonObject(text: string): object | undefined {
  const body = unfenced(withoutLeadIn(withoutThoughts(text.trim())));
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

function withoutLeadIn(text: string): string {
  const fence = text.search(/```|~~~/);
  return fence > 0 && isLeadIn(text.slice(0, fence)) ? text.slice(fence) : text;
}

function unfenced(text: string): string {
  const [opening, fence] = /^(`{3,9}|~{3,9})[ \t]?(?:json[c5]?)?/i.exec(text) ?? [];
  return opening && fence && text.endsWith(fence) ? text.slice(opening.length, -fence.length).trim() : text;
}
