export function entryHref(id: string): string {
  return `/entries/${encodeURIComponent(id)}`;
}

export function decisionsHref(params: Record<string, string | number | undefined>): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `/?${new URLSearchParams(given)}` : "/";
}
