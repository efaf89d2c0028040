"use client";

import { useRevision } from "./use-revision.ts";

/** Refreshes a page that shows more than the repository's revision covers, when `url` gives another revision. */
export function RefreshOnChange({ url, revision }: { url: string; revision: string }) {
  useRevision(url, revision);
  return null;
}
