import { gitRecords, type Repo } from "@whytrail/git";
import { UserError } from "@whytrail/system";
import { canOpenPullRequest, openPullRequest, pushBranch } from "@whytrail/workspace";
import { type DebugContext, isUnattended, showProgress } from "../context.ts";
import type { Delivery, Handoff } from "../record/schema.ts";
import { pullRequestQuestion } from "../text/questions.ts";
import { fixSubject, pullRequestBody } from "./message.ts";

/** Nothing is pushed without `--push` or a yes to the preview. */
export async function publishFix(debugging: DebugContext, handoff: Handoff, subject: string): Promise<void> {
  const { run, input, record, checkout } = debugging;
  const { delivery } = record;
  const { repo } = run;
  if (!repo || !delivery.commit) return;
  const head = delivery.branch;
  delivery.push = input.push ? await push(debugging, repo, head) : { state: "not-asked" };
  showProgress(debugging);
  if (isUnattended(debugging)) return;
  const base = checkout?.base;
  delivery.no_pull_request = await whyNoPullRequest(debugging, repo);
  if (delivery.no_pull_request || !head || !base) return;
  const draft = { head, base, title: fixSubject(subject), body: pullRequestBody(record, handoff) };
  if (run.ask(pullRequestQuestion(draft)).choice !== "open") {
    if (!input.push) delivery.push = { state: "declined" };
    delivery.no_pull_request = "You chose not to open one.";
    return;
  }
  if (!input.push) delivery.push = await push(debugging, repo, head);
  showProgress(debugging);
  if (delivery.push.state !== "pushed") {
    delivery.no_pull_request = "The branch could not be pushed.";
    return;
  }
  const opened = await run.step<Partial<Delivery>>("pull-request", () =>
    openPullRequest(repo.root, draft, run).then(
      ({ url }) => ({ pull_request: url }),
      (error: unknown) =>
        error instanceof UserError ? { no_pull_request: error.message } : Promise.reject(error),
    ),
  );
  Object.assign(delivery, opened);
}

async function whyNoPullRequest(
  { run, input, record, checkout }: DebugContext,
  repo: Repo,
): Promise<string | undefined> {
  if (!input.pr) return "--no-pr was given.";
  if (record.delivery.push?.state === "failed") return "The branch could not be pushed.";
  if (record.scope?.dirty_files.length) return "The tree had uncommitted changes when the run began.";
  const remotes = await run.step("remotes", () => gitRecords(repo.root, ["remote"]));
  if (remotes.length === 0) return "This repository has no remote.";
  if (checkout?.unpublished) return "The branch holds other commits that no remote has.";
  if (!checkout?.base) return "No branch is known to open it against.";
  const able = await run.step("can-open-pull-request", () => canOpenPullRequest(repo.root, run));
  return able.reason;
}

async function push(
  { run, record }: DebugContext,
  repo: Repo,
  branch: string | undefined,
): Promise<NonNullable<Delivery["push"]>> {
  if (!branch) return { state: "failed", reason: "HEAD is detached, so there is no branch to push." };
  const pushed = await run.step("push", () => pushBranch(repo, branch, run));
  if (!pushed.ok && pushed.holdsSecret) record.delivery.stopped_by = "secret";
  return pushed.ok ? { state: "pushed" } : { state: "failed", reason: pushed.reason };
}
