import { setTimeout as sleep } from "node:timers/promises";
import { gitRecords, readHeadOid } from "@whytrail/git";
import { fail, ok, type Result, UserError } from "@whytrail/system";
import { listFirstTen, oneLine } from "@whytrail/system/wording";
import {
  defaultBranch,
  NO_REMOTE,
  openPullRequest,
  pullRequestStatus,
  pushBranch,
  pushTarget,
  unpublishedCommits,
} from "@whytrail/workspace";
import { hasCiFiles } from "../gates/phase/ci.ts";
import { runChain } from "../run/chain.ts";
import {
  beginWork,
  type PhaseRun,
  readGateStates,
  resultStep,
  verbatimStep,
  withinStep,
} from "../run/phase-run.ts";
import type { WorkflowEnding } from "../run-schema.ts";
import { readWorkflowFile } from "../state/files.ts";
import { changedSince, judgedNow } from "../state/judged.ts";
import { readPhaseRecord } from "../state/store.ts";
import { isCleared } from "../status/rules.ts";
import { commitWork } from "./commit.ts";
import { ownBranch, sortUncommitted } from "./files.ts";
import { titleAndBody, writeText } from "./text.ts";

const LOOKS_FOR_CI = 12;
const COMMITS_SHOWN = 20;

const blocked = (reason: string): WorkflowEnding => ({ phase: "pr", outcome: "blocked", reason });

/** Writes pr.md, waits for approval, pushes, opens the pull request and runs its gate. Undefined when that gate is cleared. */
export async function publishPullRequest(phaseRun: PhaseRun): Promise<WorkflowEnding | undefined> {
  const { run, prefix } = phaseRun;
  // Someone may have published it by hand, and waived the gate.
  if ((await readGateStates(phaseRun, "before")).gates.every(isCleared)) return undefined;
  const obstacle = await run.step(`${prefix}/remote`, () => whyNoPush(phaseRun));
  if (obstacle) return blocked(obstacle);
  const written = await writeText(withinStep(phaseRun, "text"));
  if (!written.ok) return blocked(written.reason);
  if (!(await verbatimStep(phaseRun, "approved", () => isApproved(phaseRun)))) {
    const reason = await run.step(`${prefix}/preview`, () => preview(phaseRun));
    return { phase: "pr", outcome: "needs-approval", reason };
  }
  beginWork(phaseRun, "publish", "Publishing the branch");
  const committed = await commitWork(withinStep(phaseRun, "commit-text"), "text");
  if (!committed.ok) return blocked(committed.reason);
  const pushed = await resultStep(phaseRun, "publish/push", () => push(phaseRun));
  if (!pushed.ok) return blocked(pushed.reason);
  const opened = await resultStep(phaseRun, "publish/open", () => open(phaseRun));
  if (!opened.ok) return blocked(opened.reason);
  const { failure, ...ending } = await runChain(withinStep(phaseRun, "chain"), false);
  return ending.outcome === "passed" ? undefined : ending;
}

/** Commits and pushes the last results, so that a clone of the branch shows the workflow as done. */
export async function publishEnding(phaseRun: PhaseRun): Promise<WorkflowEnding> {
  const { located } = phaseRun;
  const isPushedSoFar = await verbatimStep(
    phaseRun,
    "is-pushed",
    async () => (await unpublishedCommits(located.repo)).length === 0,
  );
  const committed = await commitWork(phaseRun, "ending");
  const shared = committed.ok
    ? await resultStep(phaseRun, "push", async () =>
        isPushedSoFar && (await unpublishedCommits(located.repo)).length <= 1
          ? push(phaseRun)
          : fail("The branch has other commits that are not pushed."),
      )
    : committed;
  const rest = shared.ok
    ? ""
    : ` Its last results are not published, so commit and push ${located.folder}. ${shared.reason}`;
  return { phase: "pr", outcome: "done", reason: `The workflow is done. Merging is up to you.${rest}` };
}

/** Asked before a model is paid for a text that could not be published. */
async function whyNoPush({ located }: PhaseRun): Promise<string | undefined> {
  const own = await ownBranch(located);
  if (!own.ok) return own.reason;
  return (await pushTarget(located.repo, own.value)).remote ? undefined : NO_REMOTE;
}

async function isApproved({ located }: PhaseRun): Promise<boolean> {
  const { approval } = readPhaseRecord(located, "pr");
  return !!approval && changedSince(approval.judged, await judgedNow(located, "pr", "approval")).length === 0;
}

async function preview({ run, located }: PhaseRun): Promise<string> {
  const [{ others }, commits] = await Promise.all([
    sortUncommitted(located),
    unpublishedCommits(located.repo),
  ]);
  const shown = commits.slice(0, COMMITS_SHOWN);
  const log = ["log", "-z", "--no-walk=unsorted", "--no-show-signature", "--format=%h %s", ...shown, "--"];
  const subjects = shown.length > 0 ? await gitRecords(located.repo.root, log) : [];
  return [
    `Nothing is pushed until you approve. Read ${located.folder}/pr.md, and the branch's commits (${commits.length} not pushed yet).`,
    // Redacted before it is cut, since half a secret is not recognised.
    ...subjects.map((subject) => `- ${oneLine(run.redactor.text(subject), 120)}`),
    commits.length > shown.length && `- And ${commits.length - shown.length} earlier.`,
    others.length > 0 &&
      `These uncommitted files are not the agents' work, and stay out: ${listFirstTen(others)}. The last gate wants the pull request to hold the code that was judged, so commit them or set them aside first.`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** Checks the approval again, since a hook, or a person while the run was stopped, may have changed the content. */
async function push(phaseRun: PhaseRun): Promise<Result> {
  const { run, located } = phaseRun;
  const own = await ownBranch(located);
  if (!own.ok) return own;
  if (!(await isApproved(phaseRun)))
    return fail("What is here is not what was approved, so nothing was pushed. Approve it, and run again.");
  const pushed = await pushBranch(located.repo, own.value, run);
  if (!pushed.ok) return pushed;
  run.say(`Pushed ${own.value} to ${pushed.remote}.`);
  return ok();
}

async function open(phaseRun: PhaseRun): Promise<Result> {
  const { run, located } = phaseRun;
  const own = await ownBranch(located);
  if (!own.ok) return own;
  const text = titleAndBody(readWorkflowFile(located, "pr.md") ?? "");
  if (!(await isApproved(phaseRun)))
    return fail("It has changed since it was approved. Approve it, and run again.");
  try {
    const draft = { ...text, head: own.value, base: await defaultBranch(located.repo) };
    const { url, created } = await openPullRequest(run.cwd, draft, run);
    run.say(created ? `Opened ${url}` : `${url} is open already, and its text was left as it is.`);
    await waitForChecks(phaseRun, own.value);
    return ok();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return fail(`The branch is pushed, but its pull request could not be opened or read. ${error.message}`);
  }
}

/** Waits a while for CI to start, so that the gate can name the checks that are pending. */
async function waitForChecks({ run, located }: PhaseRun, branch: string): Promise<void> {
  if (!hasCiFiles(located.repo.root)) return;
  const head = await readHeadOid(located.repo);
  for (let look = 0; look < LOOKS_FOR_CI; look++) {
    const pull = await pullRequestStatus(run.cwd, branch, run);
    if (pull && pull.head_sha === head && pull.checks.length > 0) return;
    await sleep(run.roster.retryDelayMs, undefined, { signal: run.signal });
  }
}
