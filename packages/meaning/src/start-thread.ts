import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { Worker } from "node:worker_threads";
import type { Environment } from "@whytrail/system";
import { ModelError } from "./errors.ts";

/** The bundles lie in dist/cli/meaning, which is found from any other bundle, and from the source. */
export function findBundle(name: string): string {
  // Next's chunks do not know where they lie, but the program that loaded them does.
  const start = import.meta.dirname ?? realpathSync(/* turbopackIgnore: true */ process.argv[1] ?? ".");
  for (let folder = start; folder !== dirname(folder); folder = dirname(folder)) {
    const path = join(/* turbopackIgnore: true */ folder, "dist", "cli", "meaning", name);
    if (existsSync(/* turbopackIgnore: true */ path)) return path;
  }
  throw new ModelError("failed", `dist/cli/meaning/${name} is missing. Install or build whytrail again.`);
}

export function startThread(name: "install" | "run", workerData: unknown, env: Environment): Worker {
  // The process's own flags, such as a loader, may not suit a thread. undici warns that its proxy support is new.
  const options = { workerData, env: { ...env, NODE_OPTIONS: "" }, execArgv: ["--no-warnings"] };
  // Given `new Worker`, Turbopack would bundle every file that the path might name, whatever a comment says.
  return Reflect.construct(Worker, [findBundle(`${name}.mjs`), options]);
}
