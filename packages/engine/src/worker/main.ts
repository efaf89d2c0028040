import { text } from "node:stream/consumers";
import { findRunHome } from "../storage/home.ts";
import { readOwner } from "../storage/owner.ts";
import { executeRun, type KindLoader } from "./execute.ts";
import { processLauncher } from "./launcher.ts";
import { RunStopped } from "./stops.ts";

/** How long work that ignores the abort may go on before the process exits, leaving the run interrupted. */
const FORCED_EXIT_MS = 15_000;

/** The whole life of a run's process. */
export async function runWorker(id: string, worker: string, loadKind: KindLoader): Promise<void> {
  // Whoever started us closes stdin once the run's files name this process.
  const [home] = await Promise.all([
    findRunHome(process.cwd(), processLauncher(worker)),
    text(process.stdin),
  ]);
  if (readOwner(home, id)?.pid === process.pid) await executeRun(home, id, loadKind, abortOnTermination());
}

/** Aborts on what would end this process, so that its agents do not go on spending without it. */
function abortOnTermination(): AbortSignal {
  const controller = new AbortController();
  const abort = (reason: unknown): void => {
    controller.abort(reason);
    setTimeout(() => process.exit(1), FORCED_EXIT_MS).unref();
  };
  for (const name of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(name, () => abort(new RunStopped()));
  process.on("uncaughtException", abort);
  return controller.signal;
}
