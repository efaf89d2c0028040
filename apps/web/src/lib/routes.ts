export function entryHref(id: string): string {
  return `/entries/${encodeURIComponent(id)}`;
}

export function decisionsHref(params: Record<string, string | number | undefined>): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `/?${new URLSearchParams(given)}` : "/";
}

/** The path is a parameter, since a browser would rewrite some names as segments. */
export function filesHref(path: string, more: { view?: "decisions"; page?: number } = {}): string {
  const params = { path, ...more, page: more.page === 1 ? undefined : more.page };
  return decisionsHref(params).replace("/", "/files").replaceAll("%2F", "/");
}

export function inForceHref(path: string): string {
  return decisionsHref({ path }).replace("/", "/in-force").replaceAll("%2F", "/");
}

/** The run as Markdown, or one of its files. */
export function exportHref(id: string, artifact?: string): string {
  return `/api/runs/export?${new URLSearchParams({ id, ...(artifact && { artifact }) })}`;
}

export function debateHref(id: string): string {
  return `/debates/${id}`;
}

export function debugHref(id: string): string {
  return `/debug/${id}`;
}

export function workflowHref(id: string, phase?: string): string {
  return `/workflows/${encodeURIComponent(id)}${phase ? `?phase=${phase}` : ""}`;
}

export function debateEntryHref(entry: string): string {
  return `/debates?${new URLSearchParams({ entry })}`;
}
