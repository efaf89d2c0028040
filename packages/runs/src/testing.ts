import { handleOf } from "@whytrail/agents/process";
import { executeRun, type KindLoader } from "./engine/execute.ts";
import type { Launcher } from "./engine/home.ts";
import { loadKind } from "./kinds.ts";

/** For tests: the real engine, without the cost of a process for each run. */
export function inProcessLauncher(load: KindLoader = loadKind): Launcher {
  return (home, id) => ({
    handle: handleOf(process.pid),
    release: () => void setImmediate(() => executeRun(home, id, load)),
  });
}
