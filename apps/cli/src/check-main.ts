// The entry of dist/cli/check.cjs. Like a search, `check` must not wait for the whole CLI to be parsed.
import { registerCheck } from "./commands/check.ts";
import { runCli } from "./run-cli.ts";

runCli({ Commands: { check: async () => registerCheck } });
