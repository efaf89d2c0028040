import { executeRun, findRunHome, type KindLoader, type Launcher } from "@whytrail/engine";
import { loadKind } from "@whytrail/run-kinds";
import { processHandleFor } from "@whytrail/system";

/** For tests: the real engine, without the cost of a process for each run. */
export function inProcessLauncher(load: KindLoader = loadKind): Launcher {
  return (home, id) => ({
    handle: processHandleFor(process.pid),
    release: () =>
      void setImmediate(async () => {
        // A run may be resumed from another worktree than its own.
        const isElsewhere = home.repo && home.repo.root !== home.cwd;
        await executeRun(isElsewhere ? await findRunHome(home.cwd, home.launch, home.env) : home, id, load);
      }),
  });
}
