import type { NormalEntry } from "@whytrail/history";
import { eq, sql } from "drizzle-orm";
import type { Db } from "../db/open.ts";
import { commits, entries, versions } from "../db/schema.ts";
import type { IndexState } from "../db/state.ts";
import { askForReview } from "../standing/due.ts";
import type { FoundEntry } from "../types.ts";
import { decisionLoader } from "./decision-status.ts";

/** The whole entries for these rows, in the same order. */
export function loadEntries(db: Db, state: IndexState, ids: number[]): FoundEntry[] {
  askForReview(db, ids);
  return loadWithoutReview(db, state, ids);
}

/** Quicker, for a caller that does not use `needs_review`, which may be out of date. */
export function loadWithoutReview(db: Db, state: IndexState, ids: number[]): FoundEntry[] {
  if (ids.length === 0) return [];
  const pointingHere = (kinds: string) => sql<string>`(
    select json_group_array(distinct versions.json ->> '$.entry.context_id') from links
    join entries other on other.id = links.entry join versions on versions.id = other.version
    where links.target = entries.id and links.kind in (${sql.raw(kinds)}))`;
  const linkedCommits = sql<string>`(
    select json_group_object(versions.json ->> '$.entry.context_id', other.sha) from entries other
    join versions on versions.id = other.version where other.sha is not null and other.id in (
      select entry from links where target = entries.id
      union select target from links where entry = entries.id and kind != 'squashes'))`;
  const find = db
    .select({
      json: versions.json,
      status: entries.status,
      origin: entries.origin,
      sha: entries.sha,
      name: commits.author,
      email: commits.email,
      authored: commits.authored,
      pr: commits.pr,
      replacedBy: pointingHere("'supersedes', 'reverts'"),
      squashedInto: pointingHere("'squashes'"),
      linkedCommits,
    })
    .from(entries)
    .leftJoin(versions, eq(versions.id, entries.version))
    .leftJoin(commits, eq(commits.sha, entries.sha))
    .where(eq(entries.id, sql.placeholder("id")))
    .prepare();
  const loadDecisions = decisionLoader(db);
  return ids.flatMap((id): FoundEntry[] => {
    const row = find.get({ id });
    if (!row) return [];
    const { entry, extras }: NormalEntry = JSON.parse(row.json ?? "");
    const [squashedInto]: string[] = JSON.parse(row.squashedInto);
    const { sha, name, email, pr } = row;
    // A `commit_sha` that matches no commit is not passed off as the entry's commit, unless it is a whole SHA.
    const { commit_sha: stated, ...git } = entry.git;
    const commitSha = sha ?? (stated && stated.length >= 40 ? stated : undefined);
    return [
      {
        ...entry,
        created_at: entry.created_at || row.authored || "",
        git: commitSha ? { ...git, commit_sha: commitSha } : git,
        decisions: loadDecisions(id, entry, row.status),
        status: row.status,
        replaced_by: row.status === "active" ? [] : JSON.parse(row.replacedBy),
        ...(squashedInto && { squashed_into: squashedInto }),
        ...(row.linkedCommits !== "{}" && { linked_commits: JSON.parse(row.linkedCommits) }),
        origin: row.origin,
        ...(name !== null && email !== null && { author: { name, email } }),
        ...(pr && {
          pull_request: { number: pr, ...(state.pullRequestUrl && { url: state.pullRequestUrl + pr }) },
        }),
        ...importedPullRequest(extras),
        ...(extras && { extras }),
      },
    ];
  });
}

/** What `import github` recorded. No message names the pull request of a rebase merge. */
function importedPullRequest(extras: NormalEntry["extras"]): Pick<FoundEntry, "pull_request"> {
  const { number, url }: Record<string, unknown> = Object(extras?.pull_request);
  const isWhole = typeof number === "number" && typeof url === "string" && /^https?:\/\/\S+$/.test(url);
  return isWhole ? { pull_request: { number, url } } : {};
}
