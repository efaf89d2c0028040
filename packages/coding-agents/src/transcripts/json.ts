// A transcript's shape drifts between versions, so a field of an unexpected type reads as empty.

export type Fields = Readonly<Record<string, unknown>>;

const NONE: Fields = {};

export const fields = (value: unknown): Fields =>
  typeof value === "object" && value !== null ? (value as Fields) : NONE;

export const text = (value: unknown): string => (typeof value === "string" ? value : "");

export const items = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const objects = (value: unknown): Fields[] => items(value).map(fields);

export function parse(json: string): Fields {
  try {
    return fields(JSON.parse(json));
  } catch {
    return NONE;
  }
}

/** A message's content, which is a string or a list of parts. */
export function textOf(content: unknown): string {
  return typeof content === "string"
    ? content
    : objects(content)
        .map((part) => text(part.text))
        .join("");
}

/** The first string under a key, at any depth, in JSON that may be cut off. */
export function stringAt(json: string, key: string): string | undefined {
  const [member] = new RegExp(`"${key}"\\s*:\\s*"(?:[^"\\\\]|\\\\.){0,4096}"`).exec(json) ?? [];
  return (member && text(parse(`{${member}}`)[key])) || undefined;
}
