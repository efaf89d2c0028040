type Table = Record<string, unknown>;

const TOKEN =
  /#[^\n]*|"""(?:\\[\s\S]|[^\\])*?(?:"{3,5}|\\?$)|'''[\s\S]*?(?:'{3,5}|$)|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|[\w:+-]+|\S|\n/g;
const MAX_DEPTH = 32;

/**
 * Enough TOML for manifests, since a hook loads no parser library: tables, arrays and strings. Numbers, dates
 * and booleans become null. Throws on a file that is cut short or holds conflict markers.
 */
export function parseToml(text: string): Table {
  return new TomlReader(text).document();
}

class TomlReader {
  readonly #tokens: string[];
  #at = 0;

  constructor(text: string) {
    this.#tokens = (text.match(TOKEN) ?? []).filter((token) => !token.startsWith("#"));
  }

  document(): Table {
    const root: Table = Object.create(null);
    let table = root;
    for (this.#skipLines(); this.#at < this.#tokens.length; this.#skipLines()) {
      if (!this.#take("[")) this.#pair(table, 0);
      else {
        // No manifest lists dependencies in an array of tables, so those are read and dropped.
        const isArray = this.#take("[");
        table = this.#key().reduce(childOf, isArray ? Object.create(null) : root);
        if (isArray) this.#expect("]");
        this.#expect("]");
      }
    }
    return root;
  }

  #pair(table: Table, depth: number): void {
    const key = this.#key();
    const last = key.pop() as string;
    this.#expect("=");
    key.reduce(childOf, table)[last] = this.#value(depth);
  }

  #key(): string[] {
    const parts: string[] = [];
    do parts.push(unquoted(this.#tokens[this.#at++] ?? ""));
    while (this.#take("."));
    return parts;
  }

  #value(depth: number): unknown {
    if (depth > MAX_DEPTH) throw new Error("TOML is nested too deeply");
    if (this.#take("[")) {
      const items: unknown[] = [];
      this.#until("]", () => items.push(this.#value(depth + 1)));
      return items;
    }
    if (this.#take("{")) {
      const table: Table = Object.create(null);
      this.#until("}", () => this.#pair(table, depth + 1));
      return table;
    }
    const token = this.#tokens[this.#at++] ?? "";
    const value = unquoted(token);
    if (value !== token) return value;
    while (/^[\w.:+-]/.test(this.#tokens[this.#at] ?? "")) this.#at++;
    return null;
  }

  #until(end: string, readItem: () => void): void {
    for (this.#skipLines(); !this.#take(end); this.#skipLines()) {
      readItem();
      this.#skipLines();
      if (this.#tokens[this.#at] !== end) this.#expect(",");
    }
  }

  #skipLines(): void {
    while (this.#take("\n"));
  }

  #take(token: string): boolean {
    if (this.#tokens[this.#at] !== token) return false;
    this.#at++;
    return true;
  }

  #expect(token: string): void {
    if (!this.#take(token)) throw new Error(`TOML lacks a "${token}"`);
  }
}

function childOf(table: Table, name: string): Table {
  table[name] ??= Object.create(null);
  return table[name] as Table;
}

/** Of the escapes, a name or a version needs only those of a quote and a backslash. */
function unquoted(token: string): string {
  if (/^[\w:+-]/.test(token)) return token;
  const quote = /^(?:"""|'''|"|')/.exec(token)?.[0];
  if (!quote || token.length < quote.length * 2 || !token.endsWith(quote))
    throw new Error("TOML lacks a value");
  const text = token.slice(quote.length, -quote.length).replace(/^\r?\n/, "");
  return quote.startsWith('"') ? text.replace(/\\(["\\])/g, "$1") : text;
}
