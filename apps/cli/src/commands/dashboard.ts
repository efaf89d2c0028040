import { join } from "node:path";
import { findRepo } from "@whytrail/git";
import { readConfig } from "@whytrail/history";
import { createRedactor } from "@whytrail/redact";
import { errorMessage } from "@whytrail/system";
import { DEFAULT_PORT, serveDashboard } from "@whytrail/web/server";
import type { Command } from "commander";
import { examples, wholeNumber, workingDir } from "../command.ts";
import { openBrowser } from "../open-browser.ts";
import { print, tell } from "../output.ts";
import { WORKER } from "../runs/home.ts";

export function registerDashboard(program: Command): void {
  program
    .command("dashboard")
    .description("browse and search this repository's decisions in a browser")
    .option(
      "--port <n>",
      `port on 127.0.0.1 (default: the first free one from ${DEFAULT_PORT})`,
      wholeNumber(0, 65535),
    )
    .option("--no-open", "print the link without opening a browser")
    .addHelpText(
      "after",
      examples("whytrail dashboard", "whytrail -C ../api dashboard --port 5000 --no-open"),
    )
    .action(async (options: { port?: number; open: boolean }, command: Command) => {
      const repo = await findRepo(workingDir(command));
      readConfig(repo);
      // Next changes the environment, and the browser and the runs should get the user's own.
      const env = { ...process.env };
      const dashboard = await serveDashboard({
        root: repo.root,
        worker: WORKER,
        cli: join(import.meta.dirname, "whytrail.cjs"),
        env,
        webDir: join(import.meta.dirname, "..", "web"),
        port: options.port,
        onError: (error) => tell(`whytrail: ${createRedactor().text(errorMessage(error))}`),
      });
      print(dashboard.link);
      tell(`Serving ${repo.root}. Press Ctrl+C to stop.`);
      if (options.open && !(await openBrowser(dashboard.oneTimeLink(), env))) {
        tell("Could not open a browser. Open the link above.");
      }
    });
}
