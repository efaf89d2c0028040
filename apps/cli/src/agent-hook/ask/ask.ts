import { existsSync } from "node:fs";
import { join } from "node:path";
import { pseudoRef } from "@whytrail/capture";
import {
  commitMessage,
  type FileChange,
  ObjectReader,
  parseCommit,
  type Repo,
  readHeadOid,
} from "@whytrail/git";
import { readConfig } from "@whytrail/history";
import { type Conflict, checkTrees } from "@whytrail/search";
import type { HookLimits } from "../limits.ts";
import type { RepositorySteps } from "../repositories.ts";
import { type CommitStep, type GitStep, isGiven } from "../shell/git-steps.ts";
import { entrySaysWhy } from "./amended.ts";
import { judgeCommit, type Proposal, proposedFiles } from "./judge.ts";
import { markAsked, takeSecondTry } from "./questions.ts";
import { withRehearsal } from "./rehearsal.ts";
import { question } from "./wording.ts";

const UNDER_WAY = ["MERGE_HEAD", "SQUASH_MSG", "rebase-merge", "rebase-apply"];

/** The question to refuse a command line with, if it would commit a real change that nothing explains, or a conflict. */
export async function askBeforeCommit(
  commits: readonly RepositorySteps[],
  conversation: string | undefined,
  limits: HookLimits,
): Promise<string | undefined> {
  for (const [repo, steps] of commits) {
    if (!(await isAsking(repo))) continue;
    const head = await readHeadOid(repo);
    const { files, lacksReason, conflicts } = await rehearse(repo, head, steps, limits);
    const attempt = { conversation, head, files };
    if (takeSecondTry(repo, attempt)) return undefined;
    if (!lacksReason && conflicts.length === 0) continue;
    limits.signal.throwIfAborted();
    markAsked(repo, attempt);
    return question(lacksReason, conflicts);
  }
  return undefined;
}

async function isAsking(repo: Repo): Promise<boolean> {
  if (readConfig(repo).agents?.ask === false) return false;
  if (UNDER_WAY.some((name) => existsSync(join(repo.gitDir, name)))) return false;
  return !(await pseudoRef(repo, "CHERRY_PICK_HEAD")) && !(await pseudoRef(repo, "REVERT_HEAD"));
}

interface Rehearsed {
  /** What all the commits of the line would change. */
  files: FileChange[];
  lacksReason: boolean;
  conflicts: Conflict[];
}

function rehearse(
  repo: Repo,
  head: string | undefined,
  steps: readonly GitStep[],
  { signal, lookUp }: HookLimits,
): Promise<Rehearsed> {
  return withRehearsal(repo, signal, async (rehearsal) => {
    const reader = new ObjectReader(repo.root);
    const found: Rehearsed = { files: [], lacksReason: false, conflicts: [] };
    let base = head;
    try {
      for (const step of steps) {
        if (step.kind !== "commit") {
          await rehearsal.stage(step, base);
          continue;
        }
        if (step.isUncertain) break;
        const tree = await rehearsal.treeOf(step, base);
        const files = await proposedFiles(repo, { base, tree });
        const proposal = found.lacksReason ? undefined : await toJudge(repo, reader, step, base, tree);
        found.files = [...found.files, ...files];
        if (proposal)
          found.lacksReason = (await judgeCommit(repo, reader, proposal, files)) === "unexplained";
        base = tree;
      }
      if (base && base !== head) {
        const trees = { parent: head, commit: base };
        found.conflicts = (await lookUp(repo, (options) => checkTrees(repo, trees, options))) ?? [];
      }
      return found;
    } finally {
      reader.close();
    }
  });
}

/** Undefined for a commit that is never asked about, whatever it changes. */
async function toJudge(
  repo: Repo,
  reader: ObjectReader,
  { options, message, isLogged }: CommitStep,
  base: string | undefined,
  tree: string,
): Promise<Proposal | undefined> {
  if (isLogged || isGiven(options, "fixup") || isGiven(options, "squash")) return undefined;
  if (!isGiven(options, "amend"))
    return message === undefined ? undefined : { base, tree, message, isAmend: false };
  const object = base ? await reader.read(base) : undefined;
  if (object?.type !== "commit") return undefined;
  const amended = parseCommit(object.oid, object.content);
  const earlier = commitMessage(amended);
  if (amended.parents.length > 1 || (await entrySaysWhy(repo, amended))) return undefined;
  const isReworded = ["message", "file", "reuse-message", "reedit-message"].some((name) =>
    isGiven(options, name),
  );
  const text = isReworded ? message : earlier;
  return text === undefined ? undefined : { base, tree, message: text, isAmend: true };
}
