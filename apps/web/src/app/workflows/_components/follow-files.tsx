"use client";

import { useRevision } from "@/components/shell/use-revision.ts";

/** Draws the page again after a change from a terminal or an editor. Without `of`, it follows the list. */
export function FollowFiles({ of, revision }: { of?: { id: string; phase: string }; revision: string }) {
  useRevision(`/api/workflows/revision?${new URLSearchParams(of)}`, revision);
  return null;
}
