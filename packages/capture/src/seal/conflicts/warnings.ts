import {
  byDecision,
  type Conflict,
  changeFromGit,
  changeKeys,
  conflictVerb,
  findConflicts,
  guardDiffSettings,
  isGuardedFile,
  presentable,
  supersedeCommand,
} from "@whytrail/check";
import { revertedShas } from "@whytrail/extract";
import { commitMessage, readDiff } from "@whytrail/git";
import { lowerCaseId, readVerdicts, type WriteContext } from "@whytrail/history";
import { counted } from "@whytrail/system/wording";
import type { HookReport } from "../hooks/report.ts";
import { rebaseStartTime } from "../rebase/state.ts";
import { catchUp } from "./catch-up.ts";
import { guardsInForce } from "./in-force.ts";
import type { CheckedCommit } from "./types.ts";

/** Many decisions may share a word or a line. The newest few are enough for a warning. */
const GUARDS_PER_KEY = 8;
const MAX_GUARDS = 200;
const MAX_QUOTED = 120;

/** What a commit says about its conflicts: nothing, or two lines. A failure is only logged. */
export async function conflictWarnings(
  context: WriteContext,
  checked: CheckedCommit,
  report: HookReport,
): Promise<string[]> {
  const { commit, own } = checked;
  const isRevert = Boolean(own?.reverts?.length) || revertedShas(commitMessage(commit)).length > 0;
  const isReplayed = commit.parents.length > 1 || isRevert || rebaseStartTime(context.repo) !== undefined;
  // With a broken config, not all that must be hidden is known.
  if (isReplayed || context.configError) return [];
  try {
    return warnings(await findInCommit(context, checked));
  } catch (fault) {
    report.faults.push(fault);
    return [];
  }
}

async function findInCommit(context: WriteContext, checked: CheckedCommit): Promise<Conflict[]> {
  const { repo, store, redactor } = context;
  const { commit, own, extracted } = checked;
  const [parent] = commit.parents;
  // Extraction skips some files that matter here, such as a compose file.
  const isEnough =
    extracted?.truncated === false && !extracted.files.some((file) => file.partial && isGuardedFile(file));
  const { files } = isEnough
    ? extracted
    : await readDiff(repo.root, { ...guardDiffSettings(), parent, commit: commit.oid });
  const change = changeFromGit(store.reader, files, { before: parent, after: commit.tree });
  const guardFiles = (await catchUp(context, checked, files)).filter((file) => !file.isEmpty());
  if (guardFiles.length === 0) return [];
  const keys = changeKeys(change);
  const found = guardFiles.flatMap((file) => file.find(keys, GUARDS_PER_KEY).slice(-MAX_GUARDS));
  const others = found.filter(({ context_id }) => context_id.toLowerCase() !== (own && lowerCaseId(own)));
  const candidates = [...new Map(others.map((guard) => [guard.id, guard])).values()].reverse();
  const suspected = await findConflicts(change, candidates);
  if (suspected.length === 0) return [];
  const verdicts = readVerdicts(repo);
  const ids = new Set(presentable(suspected, redactor, verdicts).map(({ decision_id }) => decision_id));
  if (ids.size === 0) return [];
  const standing = await guardsInForce(
    context,
    checked,
    candidates.filter(({ id }) => ids.has(id)),
  );
  // One decision may be known from its commit's message and from an entry that was stored later.
  const distinct = standing.filter(
    ({ decision }, at) => standing.findIndex((one) => one.decision.title === decision.title) === at,
  );
  return presentable(await findConflicts(change, distinct), redactor, verdicts);
}

function warnings(conflicts: Conflict[]): string[] {
  const [[first] = [], ...others] = byDecision(conflicts);
  if (!first) return [];
  const cut = (text: string): string =>
    text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED).trimEnd()}…` : text;
  const reason = first.reason && `: ${cut(first.reason)}`;
  const more =
    others.length > 0 ? `${counted(others.length, "more conflict")}: \`whytrail check HEAD~\`. ` : "";
  return [
    `conflict: ${first.path}:${first.line} ${conflictVerb(first)} "${cut(first.decision)}"${reason}`,
    `${more}${more ? "If" : "if"} that is meant: ${supersedeCommand(first)}`,
  ];
}
