import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { examples } from "./command.ts";
import { registerCompact } from "./commands/compact.ts";
import { registerCompress } from "./commands/compress.ts";
import { registerDashboard } from "./commands/dashboard.ts";
import { registerDoctor } from "./commands/doctor.ts";
import { registerFlush } from "./commands/flush.ts";
import { registerForget } from "./commands/forget.ts";
import { registerHistory } from "./commands/history.ts";
import { registerInit } from "./commands/init.ts";
import { registerLink } from "./commands/link.ts";
import { registerLog } from "./commands/log.ts";
import { registerRedact } from "./commands/redact.ts";
import { registerSearch } from "./commands/search.ts";
import { registerShow } from "./commands/show.ts";
import { registerSquash } from "./commands/squash.ts";
import { registerUninstall } from "./commands/uninstall.ts";

const COMMANDS: ((program: Command) => void)[] = [
  registerInit,
  registerLog,
  registerShow,
  registerCompress,
  registerHistory,
  registerSearch,
  registerSquash,
  registerFlush,
  registerCompact,
  registerForget,
  registerRedact,
  registerDashboard,
  registerDoctor,
  registerUninstall,
  registerLink,
];

export function createProgram(): Command {
  const program = new Command("whytrail")
    .description(manifest.description)
    .version(manifest.version)
    .option("-C <dir>", "run as if started in <dir>")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help to see how to call it.")
    .exitOverride()
    .addHelpText(
      "after",
      examples(
        "whytrail init",
        'whytrail log "Keep jobs in Postgres, because one backup covers both"',
        'whytrail search "why not redis"',
        "whytrail dashboard",
      ),
    );
  for (const register of COMMANDS) register(program);
  return program;
}
