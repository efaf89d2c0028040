// A run's process starts here, and loads its bundle through the code cache: compiling it afresh would be the largest
// part of a short run.
import { runCached } from "@whytrail/system";

runCached(`${__dirname}/main.cjs`, `${__dirname}/worker.cache`, require);
