import { isJsonObject, type JsonObject } from "./json.ts";

const PLACEHOLDER = /^(?:-+|—|n\/a|none|null|无)$/i;

/** Reads keys under any spelling (`rootCause`, `root_cause`). Reading a key removes it, and `rest` returns those left. */
export class LooseObject {
  readonly #left = new Map<string, [key: string, value: unknown]>();

  constructor(fields: JsonObject) {
    for (const [key, value] of Object.entries(fields)) {
      if (isEmpty(value)) continue;
      const name = key.toLowerCase().replace(/[\s_-]/g, "");
      this.#left.set(this.#left.has(name) ? ` ${key}` : name, [key, value]);
    }
  }

  /** Takes the first of `names` (lower case, without separators) that `read` understands. */
  takeAs<T>(read: (value: unknown) => T | undefined, ...names: string[]): T | undefined {
    for (const name of names) {
      const held = this.#left.get(name);
      const value = held && read(held[1]);
      if (value === undefined) continue;
      this.#left.delete(name);
      return value;
    }
    return undefined;
  }

  text(...names: string[]): string {
    return this.takeAs(asText, ...names) ?? "";
  }

  /** The items under all of `names`, each of which may hold a list or a single value. */
  items(...names: string[]): unknown[] {
    return names.flatMap((name) => this.takeAs(asItems, name) ?? []);
  }

  texts(...names: string[]): string[] {
    return this.items(...names).map(asText);
  }

  object(name: string): LooseObject {
    return new LooseObject(this.takeAs((value) => (isJsonObject(value) ? value : undefined), name) ?? {});
  }

  rest(): JsonObject | undefined {
    return this.#left.size > 0 ? Object.fromEntries(this.#left.values()) : undefined;
  }
}

function isEmpty(value: unknown): boolean {
  if (typeof value === "string") return value.trim() === "";
  return (
    value === null || value === undefined || (typeof value === "object" && Object.keys(value).length === 0)
  );
}

export function asItems(value: unknown): unknown[] {
  return (Array.isArray(value) ? value.flat(4) : [value]).filter((item) => !isEmpty(item));
}

/** "-", "n/a" and other ways to write that a cell is empty. */
export function isPlaceholder(value: unknown): boolean {
  return typeof value === "string" && PLACEHOLDER.test(value.trim());
}

/** Any value as text. An object keeps its keys, which tell a reader and the redactor what each value is. */
export function asText(value: unknown): string {
  if (Array.isArray(value)) return asItems(value).map(asText).join("; ");
  if (!isJsonObject(value)) return String(value ?? "").trim();
  return Object.entries(value)
    .filter(([, inner]) => !isEmpty(inner))
    .map(([key, inner]) => `${key}: ${asText(inner)}`)
    .join("; ");
}
