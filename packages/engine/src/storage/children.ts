import {
  endProcess,
  listIfPresent,
  type ProcessHandle,
  type ProcessWatcher,
  removeIfPresent,
} from "@whytrail/system";
import { type RunHome, runPath } from "./home.ts";
import { readAs } from "./json-file.ts";
import { handleSchema, writeHandle } from "./owner.ts";

/** Notes each child in the run's folder, since a process that is killed cannot end its own. */
export function childWatcher(home: RunHome, id: string): ProcessWatcher {
  const path = ({ pid }: ProcessHandle): string => runPath(home, id, "children", `${pid}.json`);
  return {
    started: (handle) => writeHandle(path(handle), handle),
    ended: (handle) => removeIfPresent(path(handle)),
  };
}

export async function endChildren(home: RunHome, id: string): Promise<void> {
  const ending = listIfPresent(runPath(home, id, "children")).map(async (name) => {
    const path = runPath(home, id, "children", name);
    const handle = readAs(handleSchema, path);
    if (handle) await endProcess(handle);
    removeIfPresent(path);
  });
  await Promise.all(ending);
}
