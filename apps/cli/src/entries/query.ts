import type { EntryQuery } from "@whytrail/search";
import type { ListOptions } from "./options.ts";
import { pathInRepo } from "./repo-path.ts";

export async function buildQuery(
  cwd: string,
  options: ListOptions,
  text: string | undefined,
): Promise<EntryQuery> {
  const { json, wait, decisions, bugs, unfold, path, ...filters } = options;
  return {
    ...filters,
    text,
    path: path === undefined ? undefined : await pathInRepo(cwd, path),
    kind: decisions ? "decisions" : bugs ? "bugs" : undefined,
    unfolded: unfold,
  };
}
