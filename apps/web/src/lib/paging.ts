export type SearchParams = Promise<Record<string, string | string[] | undefined>>;

/** The first page for anything that is not a page number. */
export function toPage(value: string | string[] | undefined): number {
  return typeof value === "string" && /^[1-9]\d{0,6}$/.test(value) ? Number(value) : 1;
}

export function lastPage(total: number, size: number): number {
  return Math.max(1, Math.ceil(total / size));
}

/** One page of a list; the last, when `asked` is past the end. */
export function pageOf<T>(all: readonly T[], asked: number, size: number) {
  const page = Math.min(asked, lastPage(all.length, size));
  return { items: all.slice((page - 1) * size, page * size), page, size, total: all.length };
}
