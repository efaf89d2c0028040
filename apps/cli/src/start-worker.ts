// What a run's process starts from. Compiling its bundle afresh would be the largest part of a short run.
import { runCached } from "@whytrail/system";

runCached(`${__dirname}/worker-main.cjs`, `${__dirname}/worker.cache`, require);
