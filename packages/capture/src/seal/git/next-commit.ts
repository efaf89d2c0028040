import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Commit, commitHeader, git, loadCommit, type Repo, readHeadOid } from "@whytrail/git";
import type { WriteContext } from "@whytrail/history";
import { readIfPresent } from "@whytrail/system";
import { withIndexLock } from "../checkout/git-index.ts";
import { type Caller, hasOption } from "./caller.ts";

/** The commit that git is about to make. It has no id yet, so its `oid` is that of its tree. */
export interface NextCommit {
  commit: Commit;
  /** The commit at HEAD. */
  current: Commit | undefined;
  amended: Commit | undefined;
}

/** The tree of the index that git gave the hook. */
export function indexTree(repo: Repo): Promise<string> {
  return withIndexLock(repo, () => git(repo.root, ["-c", "core.hooksPath=/dev/null", "write-tree"]));
}

/** The commit that git would make from `tree`, with an empty message. */
export async function nextCommit(context: WriteContext, caller: Caller, tree: string): Promise<NextCommit> {
  const { repo, store, settings } = context;
  const oid = await readHeadOid(repo);
  const current = oid ? await loadCommit(store, oid) : undefined;
  const amended = current && isAmend(caller, current) ? current : undefined;
  const merged = String(readIfPresent(join(repo.gitDir, "MERGE_HEAD")) ?? "").match(/^\w+/gm) ?? [];
  const parents = amended?.parents ?? [...(oid ? [oid] : []), ...merged];
  const encoding = settings.get("i18n.commitencoding");
  const headers = encoding ? [`encoding ${encoding}`] : [];
  return {
    commit: { oid: tree, tree, parents, headers, signature: undefined, rawMessage: "" },
    current,
    amended,
  };
}

/**
 * Where the command line is hidden, the only sign of an amend is that the author's date, which git gives to hooks, is
 * HEAD's.
 */
function isAmend(caller: Caller, current: Commit): boolean {
  if (caller.options) return hasOption(caller, "amend");
  if (caller.command && caller.command.name !== "commit") return false;
  const date = process.env.GIT_AUTHOR_DATE?.slice(1);
  const isNow = Math.abs(Number.parseInt(date ?? "", 10) - Date.now() / 1000) < 2;
  return !isNow && (commitHeader(current, "author")?.endsWith(`> ${date}`) ?? false);
}

/** With reftable, CHERRY_PICK_HEAD and REVERT_HEAD are not files. */
export async function pseudoRef(repo: Repo, name: string): Promise<string | undefined> {
  const file = readIfPresent(join(repo.gitDir, name))?.toString().trim();
  if (file || !existsSync(join(repo.gitDir, "reftable"))) return file;
  return (await git(repo.root, ["rev-parse", "-q", "--verify", name], { okCodes: [1] })) || undefined;
}
