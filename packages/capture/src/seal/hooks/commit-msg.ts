import { readFileSync } from "node:fs";
import {
  type Cleanup,
  cleanMessage,
  type Repo,
  recentReflogSteps,
  splitMessageFile,
  withoutSignOffs,
} from "@whytrail/git";
import {
  contextRefs,
  statePath,
  type Trailers,
  type WriteContext,
  withoutTrailers,
  withTrailers,
} from "@whytrail/history";
import { readIfPresent, replaceFile } from "@whytrail/system";
import { type Caller, isEdited, messageCleanup, readCaller } from "../git/caller.ts";
import { readCircumstances, readOperationState } from "../git/circumstances.ts";
import { indexTree, nextCommit } from "../git/next-commit.ts";
import { readStagedEntry } from "../handover/commit-folder.ts";
import { markFolder, markName } from "../handover/message-marks.ts";
import { prepareSealPlan } from "../plan/prepare.ts";
import { isCapturing, withHookContext } from "./context.ts";
import { stopIfEmpty } from "./empty-commit.ts";
import type { HookReport } from "./report.ts";

export interface MessageHookCall {
  pid: number | undefined;
  path: string;
  /** True in prepare-commit-msg, where an editor may still open. False in commit-msg. */
  isFirst: boolean;
  /** Where git took the message from, as it tells prepare-commit-msg. */
  source: string | undefined;
  /** Whether pre-commit staged this commit's entry. */
  isStaged: boolean;
}

/** prepare-commit-msg and commit-msg: adds the trailers to the message, unless git would find it empty without them. */
export async function addTrailers(repo: Repo, call: MessageHookCall): Promise<HookReport> {
  const staged = call.isStaged ? readStagedEntry(repo) : undefined;
  const tree = staged?.fromTree ?? (await indexTree(repo));
  return withHookContext(repo, tree, async (context, report) => {
    const caller = readCaller(call.pid, context.settings);
    const file = readFileSync(call.path, "latin1");
    const edited = isEdited(caller) || (call.isFirst && [undefined, "template"].includes(call.source));
    const cleanup = messageCleanup(caller, context.settings, file, edited);
    const [written, rest] = splitMessageFile(file, cleanup);
    const message = cleanMessage(file, cleanup);
    const own = staged?.own?.entry;
    const wanted = staged
      ? own && { ids: [own.context_id], refs: contextRefs(own) }
      : await planTrailers(
          context,
          { ...call, caller, tree, message, awaitsEditor: call.isFirst && edited },
          report,
        );
    const [id] = wanted?.ids ?? [];
    if (!wanted || !id) return;
    // Git aborts on such a message, and a trailer must not stand in its way.
    const isEmpty = isUntouched(repo, withoutTrailers(message), cleanup);
    const body = call.isFirst || !cleanup.stripsComments ? written : message;
    const text = isEmpty ? withoutTrailers(written) : withTrailers(body, id, wanted.refs);
    if (text !== written) replaceFile(call.path, Buffer.from(text + rest, "latin1"));
  });
}

function isUntouched(repo: Repo, message: string, cleanup: Cleanup): boolean {
  // prepare-commit-msg.sh saves this copy when the message starts from a template.
  const template = readIfPresent(statePath(repo, "template"))?.toString("latin1") ?? "";
  return ["", withoutSignOffs(cleanMessage(template, cleanup))].includes(withoutSignOffs(message));
}

/**
 * The trailers of a commit whose entry will be pending. It also saves, for post-commit, the operation state that git
 * will have cleared by then.
 */
async function planTrailers(
  context: WriteContext,
  call: { caller: Caller; tree: string; message: string; awaitsEditor: boolean; isFirst: boolean },
  report: HookReport,
): Promise<Trailers | undefined> {
  const { repo } = context;
  const next = await nextCommit(context, call.caller, call.tree);
  const commit = { ...next.commit, rawMessage: call.message };
  const traces = await readOperationState(repo);
  const situation = await readCircumstances(context, commit, {
    steps: await recentReflogSteps(repo),
    traces,
    replaced: next.amended,
  });
  const isRevert = situation.reverted.length > 0;
  if (!(await isCapturing(context, commit, isRevert))) return undefined;
  if (call.isFirst && (await stopIfEmpty(context, call.caller, commit, situation, report))) return undefined;
  // Git runs no commit-msg after a revert's editor. Any other message may still be emptied, to abort.
  const waits = call.awaitsEditor && (!isRevert || next.amended);
  const own = waits
    ? undefined
    : (await prepareSealPlan(context, { commit, situation, isStaged: false }, report)).own;
  markFolder.save(repo, { name: markName(call.caller.pid), id: own?.id, traces });
  return own && { ids: [own.id], refs: own.refs };
}
