// The process of one run, which the CLI or the dashboard starts with the run's id.

import { runWorker } from "@whytrail/engine";
import { loadKind } from "@whytrail/run-kinds";
import { WORKER } from "./runs/home.ts";

// Whatever is thrown here leaves the run interrupted, and it can be resumed.
void runWorker(process.argv[2] ?? "", WORKER, loadKind).then(() => process.exit());
