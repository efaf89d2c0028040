import type { EntryQuery } from "@whytrail/search";
import type { SearchParams } from "@/lib/paging.ts";

/** The page's URL parameters, besides `page`. Bookmarks depend on these names. */
const NAMES = ["q", "kind", "status", "type", "author", "branch", "path", "since", "until"] as const;

export type Filters = Partial<Record<(typeof NAMES)[number], string>>;

const KINDS = ["reasons", "decisions", "bugs", "all"] as const;
export const ENTRY_STATUSES = ["active", "needs-review", "superseded", "reverted"] as const;

export function readFilters(params: Awaited<SearchParams>): Filters {
  const filters: Filters = {};
  for (const name of NAMES) {
    const value = [params[name]].flat()[0];
    if (value?.trim()) filters[name] = value;
  }
  return filters;
}

/** Whether anything but the kind is asked for. */
export const isNarrowed = (filters: Filters): boolean =>
  NAMES.some((name) => name !== "kind" && filters[name]?.trim());

/** The page opens on what says why. An address that asks for something, and names no kind, covers everything. */
export const shownKind = (filters: Filters): string =>
  filters.kind ?? (isNarrowed(filters) ? "all" : "reasons");

/** A filter narrows the kind that is on show. Only a new search widens it, to everything. */
export function withChange(filters: Filters, change: Filters): Filters {
  const { kind, ...changed } = { ...filters, ...change };
  const startsSearch = !filters.q?.trim() && Boolean(change.q?.trim());
  if ("q" in change && !(startsSearch && kind === "reasons")) return { ...filters, ...change };
  const wanted = startsSearch ? "all" : (kind ?? shownKind(filters));
  return wanted === shownKind(changed) ? changed : { ...changed, kind: wanted };
}

export function toQuery(filters: Filters): EntryQuery {
  const { q, kind: _, status, ...rest } = filters;
  const kind = oneOf("kind", KINDS, shownKind(filters));
  const asked = oneOf("status", ENTRY_STATUSES, status);
  return {
    ...rest,
    text: q,
    prefix: true,
    kind: kind === "all" ? undefined : kind,
    ...(asked === "needs-review" ? { needsReview: true } : { status: asked }),
    // The zone of the day headings.
    timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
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
