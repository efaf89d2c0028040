import { text } from "node:stream/consumers";
import { executeRun, type KindLoader } from "./execute.ts";
import { findRunHome } from "./home.ts";
import { processLauncher } from "./launcher.ts";
import { readOwner } from "./owner.ts";
import { RunStopped } from "./stops.ts";

/** For work that does not heed the abort. The run is then left interrupted. */
const LAST_WORDS_MS = 15_000;

/** The whole life of a run's process. */
export async function workOn(id: string, worker: string, loadKind: KindLoader): Promise<void> {
  // Whoever started us closes stdin once the run's files name this process.
  const [home] = await Promise.all([
    findRunHome(process.cwd(), processLauncher(worker)),
    text(process.stdin),
  ]);
  if (readOwner(home, id)?.pid === process.pid) await executeRun(home, id, loadKind, untilDeath());
}

/** Aborts on what would end this process, so that its agents do not go on spending without it. */
function untilDeath(): AbortSignal {
  const controller = new AbortController();
  const abort = (reason: unknown): void => {
    controller.abort(reason);
    setTimeout(() => process.exit(1), LAST_WORDS_MS).unref();
  };
  for (const name of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(name, () => abort(new RunStopped()));
  process.on("uncaughtException", abort);
  return controller.signal;
}
