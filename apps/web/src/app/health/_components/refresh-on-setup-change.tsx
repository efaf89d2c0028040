"use client";

import { useRevision } from "@/components/shell/use-revision.ts";

/** Runs the checks again when a hook breaks or is mended. */
export function RefreshOnSetupChange({ revision }: { revision: string }) {
  useRevision("/api/health/revision", revision);
  return null;
}
