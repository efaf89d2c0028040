import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { pendingLinesAt } from "@whytrail/capture";
import { git, type Repo } from "@whytrail/git";
import { createRedactor } from "@whytrail/redact";
import { readIfPresent } from "@whytrail/system";
import { createTables } from "../db/create.ts";
import type { Db } from "../db/open.ts";
import { type IndexState, writeState } from "../db/state.ts";
import type { IndexOptions } from "../types.ts";
import { syncCommits } from "./commits.ts";
import { completeEntries } from "./complete.ts";
import type { Build } from "./context.ts";
import { digest } from "./digest.ts";
import { syncFiles } from "./files.ts";
import { countUnread, describeCommits } from "./git-log.ts";
import { linkEntries } from "./link.ts";
import { findPullRequestBase } from "./pull-requests.ts";
import { relateEntries } from "./relate.ts";
import { settleEntries } from "./settle.ts";
import { findHidden, NOTHING_HIDDEN } from "./sparse.ts";
import type { Survey } from "./survey.ts";

/** How long indexing may keep the event loop before it lets a server answer other requests. */
const BREATH_MS = 50;

/**
 * Brings the index up to `seen`, in one transaction. `known` is undefined for an empty database. Returns undefined,
 * having written nothing, when what is stored must be thrown away first.
 */
export async function updateIndex(
  repo: Repo,
  db: Db,
  known: IndexState | undefined,
  seen: Survey,
  options: IndexOptions,
): Promise<IndexState | undefined> {
  const redactor = createRedactor(seen.redact);
  const [tip, pullRequestUrl] = await Promise.all([
    git(repo.root, ["rev-parse", "-q", "--verify", "HEAD^{commit}"], { okCodes: [1] }),
    findPullRequestBase(repo, redactor),
  ]);
  const hidden = seen.maybeSparse ? await findHidden(repo, tip) : NOTHING_HIDDEN;
  const tombstones = [...seen.forgotten, ...hidden.forgotten].filter((name) => name.endsWith(".json"));
  const forgotten = new Set(tombstones.map((name) => name.slice(0, -".json".length).toLowerCase()).sort());
  const capturing = seen.hasContext || hidden.hasContext;
  const rules = digest(JSON.stringify([seen.redact?.deny ?? [], seen.redact?.allow ?? [], [...forgotten]]));
  if (known && (known.rules !== rules || known.capturing !== capturing)) return undefined;

  const progress = pacer(options);
  const build: Build = { repo, db, redactor, forgotten, touched: new Set(), unlinked: new Set(), progress };
  const shallow = digest(String(readIfPresent(join(repo.commonDir, "shallow"))));
  const from = known?.shallow === shallow ? known.tip : "";
  const pending = capturing && tip ? await pendingLinesAt(repo, redactor, tip) : [];
  db.$client.exec("begin immediate");
  if (!known) createTables(db);
  await syncCommits(build, { from, to: tip, describe: !capturing });
  await syncFiles(build, { ...seen, pending }, hidden.files);
  if (!capturing) await describeCommits(build);
  await settleEntries(build);
  const hasChanged = !known || from !== tip || build.unlinked.size > 0;
  await linkEntries(build, from !== tip);
  if (await completeEntries(build)) {
    await settleEntries(build);
    await linkEntries(build, false);
  }
  if (hasChanged) relateEntries(db);
  const { signature, headStamp, folders } = seen;
  const problems = db.$client.prepare("select count(*) + total(line) from unreadable").pluck().get();
  const revision = `${hasChanged ? randomUUID().slice(0, 8) : known.revision.slice(0, 8)}-${problems}`;
  const unread = countUnread(build);
  const state = {
    rules,
    capturing,
    signature,
    headStamp,
    tip,
    shallow,
    folders,
    unread,
    pullRequestUrl,
    revision,
  };
  writeState(db, state);
  db.$client.exec("commit");
  return state;
}

function pacer({ onProgress }: IndexOptions): Build["progress"] {
  let last = Date.now();
  return async (step, done, total) => {
    if (Date.now() - last < BREATH_MS) return;
    onProgress?.(total === undefined ? { step, done } : { step, done, total });
    await breathe();
    last = Date.now();
  };
}
