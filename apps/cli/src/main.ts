import { COMMANDS } from "./command-list.ts";
import { runCli } from "./run-cli.ts";

runCli(COMMANDS);
