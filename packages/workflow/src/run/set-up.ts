import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { fail, ok, type Result, replaceFile } from "@whytrail/system";
import { projectCommands, workFolders } from "@whytrail/workspace";
import { beginWork, type PhaseRun, verbatimStep } from "./phase-run.ts";

const SHOWN_CHARACTERS = 2000;

/** A workflow's own worktree has no installed dependencies until `commands.setup` has run there. */
export async function setUpWorktree(phaseRun: PhaseRun): Promise<Result> {
  const { run, located, phase } = phaseRun;
  if (phase === "spec" || phase === "plan" || !isOwnWorktree(phaseRun)) return ok();
  const mark = join(located.repo.gitDir, "whytrail-is-set-up");
  const command = await run.step(`${phaseRun.prefix}/set-up-command`, async () =>
    existsSync(mark) ? undefined : (await projectCommands(run.cwd, run.config)).setup,
  );
  if (!command) return ok();
  const work = beginWork(phaseRun, "set-up", "Setting up the worktree");
  const approval = await work.approve([{ command, purpose: "set up the worktree" }]);
  if (!approval.ok) return approval;
  const { passed, problem, output } = await work.command("command", command);
  if (!passed)
    return fail(
      `\`${command}\` could not set up the worktree. ${problem ?? output.slice(-SHOWN_CHARACTERS)}`,
    );
  await verbatimStep(phaseRun, "is-set-up", () => replaceFile(mark, ""));
  return ok();
}

function isOwnWorktree({ run }: PhaseRun): boolean {
  return workFolders(run.home.env)
    .map((folder) => join(folder, "worktrees"))
    .some((folder) => existsSync(folder) && run.cwd.startsWith(join(realpathSync(folder), "/")));
}
