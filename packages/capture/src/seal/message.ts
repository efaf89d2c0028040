import { readFileSync } from "node:fs";
import {
  type Cleanup,
  cleanMessage,
  type Repo,
  recentSteps,
  splitMessageFile,
  withoutSignOffs,
} from "@whytrail/git";
import {
  refsOf,
  type SealContext,
  statePath,
  type Trailers,
  withoutTrailers,
  withTrailers,
} from "@whytrail/history";
import { readIfPresent, replaceFile } from "@whytrail/system";
import { type Caller, cleanupFor, isEdited, readCaller } from "./caller.ts";
import { stopIfEmpty } from "./empty.ts";
import { inHook, isCapturing } from "./hook-session.ts";
import { markFolder, markName } from "./marks.ts";
import { indexTree, nextCommit } from "./next-commit.ts";
import { planCommit } from "./plan-commit.ts";
import type { Report } from "./report.ts";
import { readSituation, readTraces } from "./situation.ts";
import { readStaged } from "./slot.ts";

export interface MessageCall {
  pid: number | undefined;
  path: string;
  /** prepare-commit-msg, where an editor may be still to come, rather than commit-msg. */
  isFirst: boolean;
  /** Where git took the message from, as it tells prepare-commit-msg. */
  source: string | undefined;
  /** Whether pre-commit staged this commit's entry. */
  isStaged: boolean;
}

/** The message hooks: give the message its trailers, unless git would find it empty without them. */
export async function addTrailers(repo: Repo, call: MessageCall): Promise<Report> {
  const staged = call.isStaged ? readStaged(repo) : undefined;
  const tree = staged?.fromTree ?? (await indexTree(repo));
  return inHook(repo, tree, async (context, report) => {
    const caller = readCaller(call.pid, context.settings);
    const file = readFileSync(call.path, "latin1");
    const edited = isEdited(caller) || (call.isFirst && [undefined, "template"].includes(call.source));
    const cleanup = cleanupFor(caller, context.settings, file, edited);
    const [written, rest] = splitMessageFile(file, cleanup);
    const message = cleanMessage(file, cleanup);
    const own = staged?.own?.entry;
    const wanted = staged
      ? own && { ids: [own.context_id], refs: refsOf(own) }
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
  // The shim keeps a copy when git starts from one.
  const template = readIfPresent(statePath(repo, "template"))?.toString("latin1") ?? "";
  return ["", withoutSignOffs(cleanMessage(template, cleanup))].includes(withoutSignOffs(message));
}

/** For a commit whose entry will be pending. It also notes for post-commit what git will have cleared by then. */
async function planTrailers(
  context: SealContext,
  call: { caller: Caller; tree: string; message: string; awaitsEditor: boolean; isFirst: boolean },
  report: Report,
): Promise<Trailers | undefined> {
  const { repo } = context;
  const next = await nextCommit(context, call.caller, call.tree);
  const commit = { ...next.commit, rawMessage: call.message };
  const traces = await readTraces(repo);
  const situation = await readSituation(context, commit, {
    steps: await recentSteps(repo),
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
    : (await planCommit(context, { commit, situation, isStaged: false }, report)).own;
  markFolder.save(repo, { name: markName(call.caller.pid), id: own?.id, traces });
  return own && { ids: [own.id], refs: own.refs };
}
