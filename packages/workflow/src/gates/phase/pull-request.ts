import { snapshot } from "@whytrail/engine";
import { currentBranch, git, gitRecords, type Repo } from "@whytrail/git";
import { CONTEXT_DIR } from "@whytrail/history";
import { isSecretsFile } from "@whytrail/redact";
import { fail, ok, UserError } from "@whytrail/system";
import { pullRequestStatus } from "@whytrail/workspace";
import type { Work } from "../../gate.ts";
import { WORKFLOW_FORMAT } from "../../schema.ts";
import { CACHES } from "../../state/code-digest.ts";
import { writeStored } from "../../state/files.ts";
import { locatedOf } from "../own-files.ts";
import { hasCiFiles } from "./ci.ts";
import { BY_HOST, EVIDENCE_FILE, judgeEvidence, type PullRequestEvidence } from "./evidence.ts";
import { type CheckOutcome, checkFailed } from "./outcome.ts";

const MAX_DIFFERENCES = 100;

/** Reads the pull request and its checks from the code host, and changes nothing there. */
export function checkPullRequest(work: Work): Promise<CheckOutcome> {
  return work.step("pull-request", async () => {
    const { run, workflow } = work;
    const located = locatedOf(work);
    const branch = (await currentBranch(located.repo)) ?? workflow.branch;
    if (!branch)
      return checkFailed(BY_HOST, "HEAD is on no branch. Switch to the branch of the pull request.");
    const answer = await pullRequestStatus(run.cwd, branch, run).then(
      (pull) => ok(pull),
      (error: unknown) => {
        if (error instanceof UserError) return fail(error.message);
        throw error;
      },
    );
    const pull = answer.value;
    const evidence: PullRequestEvidence = {
      version: WORKFLOW_FORMAT,
      read_at: new Date().toISOString(),
      branch,
      pull_request: pull ?? null,
      differences: pull ? await differencesFrom(located.repo, pull.head_sha) : null,
    };
    writeStored(located, EVIDENCE_FILE, run.redactor.value(evidence));
    if (answer.ok) return judgeEvidence(evidence, hasCiFiles(located.repo.root));
    const waiver = `If gh cannot be used here, check it yourself, and waive this gate: \`whytrail workflow waive --reason "…"\`.`;
    return checkFailed(
      BY_HOST,
      `The pull request could not be read. ${answer.reason.replace(/\s+/g, " ")} ${waiver}`,
    );
  });
}

/** The code files that differ between a commit and the checkout. Null when the commit is not in this clone. */
async function differencesFrom(repo: Repo, commit: string): Promise<string[] | null> {
  if (!/^[0-9a-f]{40,64}$/.test(commit)) return null;
  const head = await git(repo.root, ["rev-parse", "-q", "--verify", `${commit}^{tree}`]).catch(
    () => undefined,
  );
  if (!head) return null;
  const { tree, leftOut } = await snapshot(repo, "worktree");
  const changed = await gitRecords(repo.root, ["diff-tree", "-r", "-z", "--name-only", head, tree]);
  return [...changed, ...leftOut.filter((path) => !isSecretsFile(path))]
    .filter(
      (path) =>
        !path.startsWith(`${CONTEXT_DIR}/`) && !CACHES.test(path) && !/(^|\/)node_modules\//.test(path),
    )
    .slice(0, MAX_DIFFERENCES);
}
