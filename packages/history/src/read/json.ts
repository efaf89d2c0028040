export type JsonObject = Record<string, unknown>;

const ESCAPES = '"\\/bfnrt';

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Mends what hand-written JSON gets wrong without doubt about its meaning: an unknown escape (the backslash is
 * kept), a raw tab or newline in a string, a trailing comma. A record that was cut off is never completed.
 */
export function repairJson(text: string): string {
  const parts: string[] = [];
  let copied = 0;
  const replace = (at: number, replacement: string): void => {
    parts.push(text.slice(copied, at), replacement);
    copied = at + 1;
  };
  let inString = false;
  let comma = -1;
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (!inString) {
      if (character <= " ") continue;
      if (comma >= 0 && (character === "}" || character === "]")) replace(comma, "");
      comma = character === "," ? at : -1;
      inString = character === '"';
    } else if (character === '"') inString = false;
    else if (character < " ") replace(at, JSON.stringify(character).slice(1, -1));
    else if (character === "\\") {
      const next = text.charAt(at + 1);
      if (ESCAPES.includes(next) || /^u[0-9a-fA-F]{4}/.test(text.slice(at + 1, at + 6))) at++;
      else replace(at, next === "'" ? "" : "\\\\");
    }
  }
  return parts.join("") + text.slice(copied);
}

export function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1));
}
