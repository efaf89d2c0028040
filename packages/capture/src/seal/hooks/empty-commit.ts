import { join } from "node:path";
import { type Commit, commitMessage, diffFolder, type TreeChange } from "@whytrail/git";
import { FORGOTTEN_DIR, HISTORY_DIR, readTrailers, type WriteContext } from "@whytrail/history";
import { readIfPresent } from "@whytrail/system";
import { updateCheckout } from "../checkout/update.ts";
import { type Caller, hasOption } from "../git/caller.ts";
import type { CommitCircumstances } from "../git/circumstances.ts";
import { filesBetween } from "../git/commit-changes.ts";
import { findCommit, parentTreeOf } from "../git/commits.ts";
import { setAsideUndone } from "./post-index-change.ts";
import type { HookReport } from "./report.ts";

/**
 * Git refuses a commit, pick or revert that changes nothing, but counts an entry that came along as a change. This
 * stops such a commit as plain git would. Where the command line is hidden, `--allow-empty` may have been given, so the
 * commit goes through.
 */
export async function stopIfEmpty(
  context: WriteContext,
  caller: Caller,
  commit: Commit,
  { picked, replaced, undone, reverted }: CommitCircumstances,
  report: HookReport,
): Promise<boolean> {
  const { store } = context;
  const [parent, other] = commit.parents;
  const source = replaced ?? picked ?? (await findCommit(store, reverted[0])) ?? undone;
  if (!source?.parents[0] || !parent || other || keepsEmpty(context, caller)) return false;
  const parentTree = await parentTreeOf(store, commit);
  const history = await diffFolder(store, HISTORY_DIR, parentTree, commit.tree);
  if (!parentTree || history.length === 0 || (await filesBetween(context, parent, commit.tree)).length > 0)
    return false;
  const brought = await diffFolder(store, HISTORY_DIR, await parentTreeOf(store, source), source.tree);
  const cameAlong = ({ path }: TreeChange): boolean =>
    !path.startsWith(`${FORGOTTEN_DIR}/`) && brought.some((file) => file.path === path);
  if (!history.every(cameAlong)) return false;
  if ((await filesBetween(context, source.parents[0], source.oid)).length === 0) {
    // The source commit changed no code either. Without a trailer, it was made to change the history. With one, it
    // was empty from the start.
    const hasTrailer = readTrailers(commitMessage(source)).ids.length > 0;
    if (
      !hasTrailer ||
      source === replaced ||
      source === undone ||
      hasSequencerOption(context, caller, /allow-empty(?!-)/)
    )
      return false;
  }
  // An index that git has locked is thrown away when the commit fails.
  if (!replaced && !process.env.GIT_INDEX_FILE?.endsWith(".lock")) {
    if (source === undone) await setAsideUndone(context, commit.tree, parentTree);
    else await updateCheckout(context, { fromTree: commit.tree, toTree: parentTree });
  }
  const skip = source === picked ? ", or `git cherry-pick --skip` to go on" : "";
  report.lines.push(
    `nothing to commit: no file would change but whytrail's own. Use \`git commit --allow-empty\` to commit all the same${skip}`,
  );
  report.stopsCommit = true;
  return true;
}

function keepsEmpty(context: WriteContext, caller: Caller): boolean {
  if (caller.options) return hasOption(caller, "allow-empty");
  if (!["cherry-pick", "revert"].includes(caller.command?.name ?? "")) return true;
  return hasSequencerOption(context, caller, /--keep-r|(keep|drop)-redundant-commits|--empty[= ](keep|drop)/);
}

/** After a stop, git takes a sequence's options from a file. */
function hasSequencerOption({ repo }: WriteContext, { command }: Caller, option: RegExp): boolean {
  return option.test(
    `${command?.args.join(" ")} ${readIfPresent(join(repo.gitDir, "sequencer", "opts")) ?? ""}`,
  );
}
