import { uninstall } from "@whytrail/setup";
import { leftByRuns } from "@whytrail/workspace";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { paint, print, printJson, tell } from "../output.ts";
import { printChanges } from "../print-changes.ts";
import { commandRunHome } from "../runs/home.ts";

export function registerUninstall(program: Command): void {
  program
    .command("uninstall")
    .summary("remove the hooks, and keep the history")
    .description("Undo everything that `init` did outside .context/. Your own hooks come back byte for byte.")
    .option("--dry-run", "list what would be undone, and change nothing")
    .option("--shared-hooks", "also remove whytrail from a core.hooksPath that other repositories use")
    .option("--json", "print what was done as JSON")
    .addHelpText("after", examples("whytrail uninstall --dry-run", "whytrail uninstall"))
    .action(
      async (options: { dryRun?: boolean; sharedHooks?: boolean; json?: boolean }, command: Command) => {
        const result = await uninstall(workingDir(command), options);
        result.warnings.push(...(await leftByRuns(await commandRunHome(command))));
        if (options.json) printJson(result);
        else if (result.changes.length === 0) print("whytrail is not installed in this repository.");
        else {
          const done =
            "whytrail is uninstalled. .context/ stays; `git rm -r .context` removes the history too.";
          print(paint("bold", options.dryRun ? "Dry run. This is what would be done:" : done));
          printChanges(result.changes);
        }
        for (const warning of result.warnings) tell(`whytrail: ${warning}`);
      },
    );
}
