import { join } from "node:path";
import { readIfPresent } from "@whytrail/system";
import type { Repo } from "./repo.ts";

/** The oldest commits of a shallow clone, which only seem to add every file. */
export function shallowBoundary(repo: Repo): Set<string> {
  return new Set(String(readIfPresent(join(repo.commonDir, "shallow")) ?? "").split("\n"));
}
