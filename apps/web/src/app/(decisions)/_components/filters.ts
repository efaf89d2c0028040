import type { EntryQuery } from "@whytrail/search";
import type { SearchParams } from "@/lib/paging.ts";

/** The page's URL parameters, besides `page`. Bookmarks depend on these names. */
const NAMES = ["q", "kind", "status", "type", "author", "branch", "path", "since", "until"] as const;

export type Filters = Partial<Record<(typeof NAMES)[number], string>>;

export const KINDS = ["decisions", "bugs"] as const;
export const ENTRY_STATUSES = ["active", "superseded", "reverted"] as const;

export function readFilters(params: Awaited<SearchParams>): Filters {
  const filters: Filters = {};
  for (const name of NAMES) {
    const value = [params[name]].flat()[0];
    if (value?.trim()) filters[name] = value;
  }
  return filters;
}

export function toQuery({ q, kind, status, ...rest }: Filters): EntryQuery {
  return {
    ...rest,
    text: q,
    prefix: true,
    kind: oneOf("kind", KINDS, kind),
    status: oneOf("status", ENTRY_STATUSES, status),
  };
}

function oneOf<T extends string>(
  name: string,
  allowed: readonly T[],
  value: string | undefined,
): T | undefined {
  const found = allowed.find((choice) => choice === value);
  if (value && !found) throw new Error(`The ${name} filter takes one of: ${allowed.join(", ")}.`);
  return found;
}
