import type { Repo } from "@whytrail/git";
import { setupState } from "@whytrail/setup";
import { attempt } from "./attempt.ts";
import { hashPageData } from "./hash-page-data.ts";

export async function readHealthRevision(repo: Repo): Promise<string> {
  return hashPageData(await attempt(() => setupState(repo)));
}
