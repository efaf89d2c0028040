import { parse } from "smol-toml";

/** A dependency's name and what the manifest asks of it, which may be a URL and is never stored as it is. */
export type Dependency = readonly [name: string, wanted: string];

export interface ManifestFormat {
  path: RegExp;
  /** Throws when the text is not in the format. */
  parse(text: string): Dependency[];
}

/** Without this option, one large number anywhere would make the whole manifest unreadable. */
export const parseToml = (text: string): Record<string, unknown> =>
  parse(text, { integersAsBigInt: "asNeeded" });

/** The value at a path of keys in parsed JSON or TOML. */
export function valueAt(value: unknown, ...keys: string[]): unknown {
  return keys.reduce(
    (parent, key) => (typeof parent === "object" && parent !== null ? Reflect.get(parent, key) : undefined),
    value,
  );
}

function entriesOf(table: unknown): [string, unknown][] {
  return typeof table === "object" && table !== null ? Object.entries(table) : [];
}

export function valuesOf(table: unknown): unknown[] {
  return entriesOf(table).map(([, value]) => value);
}

/** A table of `name: "1.2"` or `name: { version: "1.2" }`, as npm, Cargo and Poetry write them. */
export function dependencyTable(table: unknown): Dependency[] {
  return entriesOf(table).map(([name, value]) => {
    if (typeof value === "string") return [name, value];
    const version = valueAt(value, "version");
    if (typeof version === "string") return [name, version];
    const source = ["git", "url", "branch", "tag", "rev"].flatMap((key) => valueAt(value, key) ?? []);
    return [name, source.length > 0 ? `source:${source.join(" ")}` : ""];
  });
}
