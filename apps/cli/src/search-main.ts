// The entry of dist/cli/recall.cjs. `history` and `search` have a bundle of their own, since merely parsing the whole
// CLI takes as long as a search.
import { registerHistory } from "./commands/history.ts";
import { registerSearch } from "./commands/search.ts";
import { runCli } from "./run-cli.ts";

runCli({ Commands: { history: async () => registerHistory, search: async () => registerSearch } });
