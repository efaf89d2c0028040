import type { Repo } from "@whytrail/git";
import { setupState } from "@whytrail/setup";
import { attempt } from "./attempt.ts";
import { revisionOf } from "./revision-of.ts";

export async function readHealthRevision(repo: Repo): Promise<string> {
  return revisionOf(await attempt(() => setupState(repo)));
}
