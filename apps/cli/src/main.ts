import { COMMANDS } from "./command-list.ts";
import { runCli } from "./run-cli.ts";

// A run's process shares this bundle, since one of its own would repeat nearly all of it.
if (process.argv[1]?.endsWith("worker.cjs")) void import("./worker.ts");
else runCli(COMMANDS);
