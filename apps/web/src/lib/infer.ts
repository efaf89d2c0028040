import type { Repo } from "@whytrail/git";
import { runProcess, UserError } from "@whytrail/system";
import * as z from "zod/mini";
import { currentLaunch } from "./repo.ts";

/** The command ends a slow call by itself, at the user's own limit. */
const BACKSTOP_MS = 6 * 60 * 60_000;

const reportSchema = z.object({
  commits: z.array(z.object({ status: z.string(), problem: z.optional(z.string()) })),
});

/** Runs `whytrail enrich` on one commit. The pages' bundle has no model SDK, and Next has changed its environment. */
export async function inferReason(repo: Repo, commit: string): Promise<void> {
  const { cli, env } = currentLaunch();
  const chunks: Record<"stdout" | "stderr", Buffer[]> = { stdout: [], stderr: [] };
  await runProcess({
    argv: [process.execPath, cli, "enrich", "--json", "--", commit],
    cwd: repo.root,
    env,
    timeoutMs: BACKSTOP_MS,
    maxBytes: 1024 * 1024,
    onOutput: (chunk, stream) => chunks[stream].push(chunk),
  });
  const printed = Buffer.concat(chunks.stdout).toString();
  if (!printed)
    throw new UserError(Buffer.concat(chunks.stderr).toString().trim() || "The agent was stopped.");
  const [outcome] = reportSchema.parse(JSON.parse(printed)).commits;
  if (!outcome) throw new UserError("A merge has no diff of its own to infer a reason from.");
  if (outcome.problem) throw new UserError(`The agent failed: ${outcome.problem}.`);
  if (outcome.status === "already-done")
    throw new UserError("An agent was already asked about this commit, and found no reason.");
  if (outcome.status !== "enriched") throw new UserError("The agent found no reason in this commit.");
}
