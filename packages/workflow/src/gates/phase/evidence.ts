import { listFirstTen } from "@whytrail/system/wording";
import * as z from "zod/mini";
import { WORKFLOW_FORMAT } from "../../schema.ts";
import { type CheckOutcome, checkFailed, checkPassed, combineOutcomes } from "./outcome.ts";

export const EVIDENCE_FILE = "pr-evidence.json";
export const BY_HOST = "pull-request";

const checkSchema = z.object({
  name: z.string(),
  state: z.enum(["passed", "failed", "pending", "skipped", "cancelled"]),
  url: z.optional(z.string()),
});

/** `pr-evidence.json`: what the host said. It is for people, and no gate reads it back. */
export const pullRequestEvidenceSchema = z.object({
  version: z.literal(WORKFLOW_FORMAT),
  read_at: z.string(),
  branch: z.string(),
  /** Null when there is none, or the host could not be asked. */
  pull_request: z.nullable(
    z.object({
      number: z.int(),
      url: z.string(),
      state: z.string(),
      head_sha: z.string(),
      checks: z.array(checkSchema),
    }),
  ),
  /** Paths that differ between its head and the checkout. Null when that commit is not in this clone. */
  differences: z.nullable(z.array(z.string())),
});

export type PullRequestEvidence = z.infer<typeof pullRequestEvidenceSchema>;

export function judgeEvidence(
  { branch, pull_request: pull, differences }: PullRequestEvidence,
  hasCi = false,
): CheckOutcome {
  // A stored failure may be out of date, since CI and the pull request change without any file here changing.
  const no = (text: string): CheckOutcome =>
    checkFailed(BY_HOST, `${text} This is as of the gate's last look.`);
  if (!pull)
    return no(`The branch ${branch} has no pull request. Push it and open one, with the text of pr.md.`);
  const { url, state, head_sha, checks } = pull;
  if (state !== "open" && state !== "merged") return no(`${url} is ${state}. Reopen it, or open another.`);
  const head = `The head of ${url}, ${head_sha.slice(0, 7)},`;
  if (!differences) return no(`${head} is not in this clone. Pull it, then run the gate again.`);
  if (differences.length > 0)
    return no(
      `${head} differs from the code here in ${listFirstTen(differences)}. Commit and push, or pull.`,
    );
  if (hasCi && checks.length === 0) {
    return no(
      `CI has not started on ${url}, though .github/workflows has files. Run the gate again when it ends. If none of them runs for this pull request, waive the gate.`,
    );
  }
  const named = (wanted: string): string[] => checks.flatMap((one) => (one.state === wanted ? one.name : []));
  const [passed, failed, pending, skipped, cancelled] = [
    named("passed"),
    named("failed"),
    named("pending"),
    named("skipped"),
    named("cancelled"),
  ];
  const faults = [
    ...(failed.length > 0 ? [no(`CI failed on ${url}: ${listFirstTen(failed)}. Fix that, and push.`)] : []),
    ...(pending.length > 0
      ? [no(`CI is still running on ${url}: ${listFirstTen(pending)}. Run the gate again when it ends.`)]
      : []),
  ];
  if (faults.length > 0) return combineOutcomes(faults);
  if (cancelled.length > 0 && passed.length === 0)
    return no(
      `CI was cancelled on ${url}, and nothing passed: ${listFirstTen(cancelled)}. Have it run again.`,
    );
  return checkPassed(
    `${url} is ${state}, and holds this code.`,
    passed.length > 0
      ? `CI passed: ${listFirstTen(passed)}.`
      : "No CI check has run on it, so CI shows nothing.",
    ...(skipped.length > 0 ? [`CI skipped: ${listFirstTen(skipped)}.`] : []),
    ...(cancelled.length > 0 ? [`Cancelled, and not counted: ${listFirstTen(cancelled)}.`] : []),
  );
}
