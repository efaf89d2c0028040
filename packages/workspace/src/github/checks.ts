import * as z from "zod/mini";
import { ghError, ghJson, type HostAccess, jsonFields, parseGhOutput, redactText, tryGh } from "./access.ts";

export interface PullRequestCheck {
  name: string;
  state: "passed" | "failed" | "pending" | "skipped" | "cancelled";
  url?: string;
}

const rowSchema = z.object({ name: z.string(), state: z.string(), link: z.string() });
type Row = z.infer<typeof rowSchema>;

const word = z.nullish(z.string());
/** A check run has the first six, and a commit status the others. */
const runSchema = z.object({
  ...{ name: word, workflowName: word, status: word, conclusion: word, startedAt: word, detailsUrl: word },
  ...{ context: word, state: word, targetUrl: word },
});
const rollupSchema = z.object({ statusCheckRollup: z.nullable(z.array(runSchema)) });

/** An ending that is not here counts as a failure. */
const STATES: Record<string, PullRequestCheck["state"]> = {
  SUCCESS: "passed",
  NEUTRAL: "skipped",
  SKIPPED: "skipped",
  CANCELLED: "cancelled",
  EXPECTED: "pending",
  REQUESTED: "pending",
  WAITING: "pending",
  QUEUED: "pending",
  PENDING: "pending",
  IN_PROGRESS: "pending",
};

/** Every check of a pull request. gh reads all pages, and keeps the latest run of each check for each event. */
export async function listChecks(cwd: string, url: string, access: HostAccess): Promise<PullRequestCheck[]> {
  return (await fetchRows(cwd, url, access)).map(({ name, state, link }) => ({
    name: redactText(name, access),
    state: STATES[state] ?? "failed",
    ...(link && { url: link }),
  }));
}

async function fetchRows(cwd: string, url: string, access: HostAccess): Promise<Row[]> {
  const args = ["pr", "checks", ...jsonFields(rowSchema), "--", url];
  const result = await tryGh(cwd, args, access);
  if (result.exitCode === 0) return parseGhOutput(args, z.array(rowSchema), result.stdout);
  if (result.stderr.includes("unknown flag: --json")) return fetchRowsWithOldGh(cwd, url, access);
  if (/^no checks reported on /m.test(result.stderr)) return [];
  throw ghError(args, result, access);
}

/**
 * For a gh, such as Debian's, whose `pr checks` has no --json. Its table lets a later run for one event hide a failure
 * for another. `pr view` names no event, so only a cancelled run gives way to a later one: a failure counts for as
 * long as GitHub lists it, even after a rerun passed.
 */
async function fetchRowsWithOldGh(cwd: string, url: string, access: HostAccess): Promise<Row[]> {
  const args = ["pr", "view", ...jsonFields(rollupSchema), "--", url];
  const runs = (await ghJson(cwd, args, rollupSchema, access)).statusCheckRollup ?? [];
  const isRunAgain = ({ name, workflowName, startedAt }: (typeof runs)[number]): boolean =>
    runs.some(
      (run) =>
        run.name === name && run.workflowName === workflowName && (run.startedAt ?? "") > (startedAt ?? ""),
    );
  return runs
    .filter((run) => run.conclusion !== "CANCELLED" || !isRunAgain(run))
    .map((run) => ({
      name: run.name || run.context || "",
      state: run.state || (run.status === "COMPLETED" ? run.conclusion : run.status) || "",
      link: run.detailsUrl || run.targetUrl || "",
    }));
}
