import { withHistory } from "@whytrail/capture";
import { redactAndLimit } from "@whytrail/entry-builder";
import { emptyFindings, type Findings } from "@whytrail/extract";
import type { Repo } from "@whytrail/git";
import { lowerCaseId, nextRevision, type WriteContext } from "@whytrail/history";
import { ArchiveWriter } from "../archive.ts";
import { importCommits } from "../git/import.ts";
import { readImportLedger } from "../git/ledger.ts";
import { listCommits } from "../git/range.ts";
import { isStoredAs, latestRevisions } from "../stored.ts";
import type { ImportOptions } from "../types.ts";
import { type Pull, PullCache } from "./cache.ts";
import { findPullCommits } from "./commits.ts";
import { cleanDescription, readDescription, templateLines } from "./description.ts";
import { fetchPulls, findGithubRepository } from "./fetch.ts";
import { withPull } from "./revise.ts";
import { readTemplates } from "./templates.ts";

export interface GithubOptions extends ImportOptions {
  /** `owner/name` or `host/owner/name`. Without it, gh chooses among the remotes. */
  repository?: string | undefined;
  /** Reads every page again. */
  restart?: boolean | undefined;
}

export interface GithubImport {
  repository: string;
  pull_requests: number;
  /** Entries made for commits that had none. */
  imported: number;
  revised: number;
  skipped: { no_reason: number; not_on_branch: number };
  files: string[];
}

/** Undefined for a commit whose pull request gives no reason. */
type PullByCommit = Map<string, { pull: Pull; findings: Findings } | undefined>;

/** Of a larger pull request, the older commits get only its address. */
const COMMITS_WITH_TEXT = 30;

/** Adds merged pull requests' descriptions to their commits' entries, as new revisions. */
export function importGithub(repo: Repo, options: GithubOptions): Promise<GithubImport> {
  return withHistory(repo, async (context, head) => {
    const archive = new ArchiveWriter(context, "github");
    const remote = await findGithubRepository(repo.root, options.repository);
    const cache = new PullCache(repo, remote.url, options.restart ?? false);
    await fetchPulls(context, remote, cache, options.onProgress);

    const reached = await listCommits(repo, [head.oid]);
    const { pullByCommit, skipped } = await matchCommitsToPulls(
      context,
      cache.pulls,
      new Set(reached),
      options,
    );
    const ledger = await readImportLedger(repo, await options.linkedEntries());
    const all = reached.filter((sha) => pullByCommit.get(sha));
    const made = await importCommits(context, ledger, { all, elsewhere: new Set() }, options.onProgress);

    const ids = new Set(all.map((sha) => ledger.entryIdByCommit.get(sha)));
    const stored = await latestRevisions(
      repo,
      (entry) => ids.has(lowerCaseId(entry)) && !ledger.forgotten.has(lowerCaseId(entry)),
    );
    let revised = 0;
    for (const sha of all) {
      const [match, earlier] = [pullByCommit.get(sha), stored.get(ledger.entryIdByCommit.get(sha) ?? "")];
      if (!match || !earlier) continue;
      const entry = redactAndLimit(withPull(earlier, sha, match.pull, match.findings), context.redactor);
      if (isStoredAs(entry, earlier)) continue;
      // Dated by the merge, so that two people write the same line, and a note added since then outranks it.
      archive.add({ ...entry, revised_at: nextRevision(earlier.entry, new Date(match.pull.mergedAt)) });
      revised++;
    }
    archive.flush();
    const files = [...made.files, ...archive.written];
    return {
      repository: remote.url,
      pull_requests: cache.size,
      imported: made.imported,
      revised,
      skipped,
      files,
    };
  });
}

/** A commit belongs to the first pull request that merged it, not to a later one that released it. */
async function matchCommitsToPulls(
  context: WriteContext,
  pulls: Pull[],
  reached: ReadonlySet<string>,
  { onProgress }: ImportOptions,
) {
  const boilerplate = templateLines(await readTemplates(context));
  const pullByCommit: PullByCommit = new Map();
  const skipped = { no_reason: 0, not_on_branch: 0 };
  for (const [done, pull] of pulls.entries()) {
    onProgress?.({ step: "Finding their commits", done, total: pulls.length });
    const commits = (await findPullCommits(context, pull)).filter((sha) => reached.has(sha));
    // Again, since `redact.deny` may have grown after the page was saved.
    const description = cleanDescription(context.redactor.text(pull.body), boilerplate);
    const findings = readDescription(context.redactor.text(pull.title), description);
    const explains = findings.decisions.length + findings.bugs.length > 0;
    if (commits.length === 0) skipped.not_on_branch++;
    else if (!explains) skipped.no_reason++;
    for (const [at, sha] of commits.filter((commit) => !pullByCommit.has(commit)).entries())
      pullByCommit.set(
        sha,
        explains ? { pull, findings: at < COMMITS_WITH_TEXT ? findings : emptyFindings() } : undefined,
      );
  }
  return { pullByCommit, skipped };
}
