import { flushPending } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { count, print, printJson, tell } from "../output.ts";

export function registerFlush(program: Command): void {
  program
    .command("flush")
    .summary("commit the pending entries")
    .description("Commit this branch's pending entries, in a commit of their own. Staged work stays staged.")
    .option("--json", "print the result as JSON")
    .addHelpText("after", examples("whytrail flush && git push"))
    .action(async (options: { json?: boolean }, command: Command) => {
      const result = await flushPending(await findRepo(workingDir(command)));
      const { commit, stored, verdicts, elsewhere } = result;
      const ruled = verdicts > 0 ? ` and ${count(verdicts, "verdict")}` : "";
      if (options.json) return printJson(result);
      print(
        commit
          ? `Stored ${count(stored, "entry", "entries")}${ruled} in ${commit.slice(0, 7)}.`
          : "Nothing is pending on this branch.",
      );
      if (elsewhere > 0) tell(`Still pending, for commits that are not on this branch: ${elsewhere}.`);
    });
}
