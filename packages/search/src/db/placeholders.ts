import { type Placeholder, sql } from "drizzle-orm";

/** A placeholder for each column, under the column's own name, for a prepared insert. */
export function placeholders<Name extends string>(...names: Name[]): Record<Name, Placeholder> {
  const pairs = names.map((name): [Name, Placeholder] => [name, sql.placeholder(name)]);
  return Object.fromEntries(pairs) as Record<Name, Placeholder>;
}
