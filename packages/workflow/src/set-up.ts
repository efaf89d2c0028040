import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "@whytrail/system";
import { projectCommands, workFolders } from "@whytrail/workspace";
import { begin, namesStep, type Stage } from "./stage.ts";

const SHOWN_CHARACTERS = 2000;

/** A workflow's own worktree has no installed dependencies until `commands.setup` has run there. Gives what went wrong. */
export async function setUpWorktree(stage: Stage): Promise<string | undefined> {
  const { run, located, phase } = stage;
  if (phase === "spec" || phase === "plan" || !isOwnWorktree(stage)) return undefined;
  const mark = join(located.repo.gitDir, "whytrail-is-set-up");
  const command = await run.step(`${stage.prefix}/set-up-command`, async () =>
    existsSync(mark) ? undefined : (await projectCommands(run.cwd, run.config)).setup,
  );
  if (!command) return undefined;
  const work = begin(stage, "set-up", "Setting up the worktree");
  const refusal = await work.approve([{ command, purpose: "set up the worktree" }]);
  if (refusal) return refusal;
  const { passed, problem, output } = await work.command("command", command);
  if (!passed)
    return `\`${command}\` could not set up the worktree. ${problem ?? output.slice(-SHOWN_CHARACTERS)}`;
  await namesStep(stage, "is-set-up", () => replaceFile(mark, ""));
  return undefined;
}

function isOwnWorktree({ run }: Stage): boolean {
  return workFolders(run.home.env)
    .map((folder) => join(folder, "worktrees"))
    .some((folder) => existsSync(folder) && run.cwd.startsWith(join(realpathSync(folder), "/")));
}
