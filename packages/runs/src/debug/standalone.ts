import { executeCommand } from "../project/index.ts";
import type { Fix } from "./attempt.ts";
import type { Case } from "./case.ts";

type Standalone = "holds" | "needs-uncommitted" | "unclear";

/** A fix is verified beside the user's uncommitted work, which its commit will not hold. */
export async function tryAlone(
  { run, workspace }: Case,
  { tree, command, attempt }: Fix,
): Promise<Standalone> {
  const { head, dirty } = workspace.start;
  // The user may have written the regression test, and not committed it yet.
  const own = [...new Set([...attempt.files, attempt.test_file ?? []].flat())];
  const others = dirty.filter((path) => !own.includes(path));
  if (!head || others.length === 0) return "holds";
  const passesWith = async (name: string, paths: string[]): Promise<boolean> => {
    const result = await run.step(name, () => {
      run.say(`Running ${command} in a throwaway worktree.`);
      return workspace.atHead((cwd) => executeCommand(run, command, { cwd }), { tree, paths });
    });
    return result.passed;
  };
  if (await passesWith("alone", own)) return "holds";
  // A fresh worktree has no installed dependencies, so a failure counts only if the uncommitted work mends it.
  return (await passesWith("not-alone", [...own, ...others])) ? "needs-uncommitted" : "unclear";
}
