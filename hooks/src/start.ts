// What the shims start. The cache is in the git directory, which can be written wherever a commit can be made.
import { runCached } from "@whytrail/history/run-cached";

runCached(`${__dirname}/hook.cjs`, `${process.argv[3]}/whytrail/hook.cache`, require);
