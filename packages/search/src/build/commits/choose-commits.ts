import { GitError, gitRecords } from "@whytrail/git";
import { readTime } from "@whytrail/history";
import type { EntryQuery } from "../../types.ts";
import type { Build } from "../context.ts";
import { OFFLINE } from "../git-options.ts";
import type { WordMatches } from "./word-matches.ts";

/** Of the commits that a query's words find, how many are read whole, and how many more without their diffs. */
const BEST_MATCHES = 100;
const OTHER_MATCHES = 1000;

/** The commits to read before a first answer. */
export interface Chosen {
  whole: string[];
  skimmed: string[];
}

export function chooseByWords(matches: WordMatches): Chosen {
  const { all, some } = matches.ranked();
  return {
    whole: [...all.slice(0, BEST_MATCHES), ...some.slice(0, Math.max(BEST_MATCHES - all.length, 0))],
    skimmed: all.slice(BEST_MATCHES, BEST_MATCHES + OTHER_MATCHES),
  };
}

/** The commits that `git log` would list first under the same filters. */
export async function chooseByFilters({ repo }: Build, tip: string, query: EntryQuery): Promise<Chosen> {
  const { path, limit = BEST_MATCHES, offset = 0 } = query;
  const author = query.authorName ?? query.author;
  const until = readTime(query.until ?? "");
  const args = [
    ...[
      "log",
      "--no-show-signature",
      "--no-follow",
      "--use-mailmap",
      "--format=%H",
      "--no-merges",
      "-i",
      "-F",
    ],
    `--max-count=${Math.min(Math.trunc(Math.max(limit + offset, BEST_MATCHES)) || 0, OTHER_MATCHES)}`,
    ...(author ? [`--author=${author}`] : []),
    // A day more, since a date alone means its end.
    ...(until ? [`--until=${new Date(Date.parse(until) + 86_400_000).toISOString()}`] : []),
    ...[tip, "--", ...(path ? [`:(top)${path}`] : [])],
  ];
  if (args.some((arg) => arg.includes("\0"))) return { whole: [], skimmed: [] };
  try {
    const env = { ...OFFLINE.env, GIT_LITERAL_PATHSPECS: "0" };
    return { whole: await gitRecords(repo.root, args, { env }), skimmed: [] };
  } catch (error) {
    // A clone without old trees cannot follow a path.
    if (error instanceof GitError) return { whole: [], skimmed: [] };
    throw error;
  }
}
