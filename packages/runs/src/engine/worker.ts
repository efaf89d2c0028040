import { text } from "node:stream/consumers";
import { loadKind } from "../kinds.ts";
import { executeRun } from "./execute.ts";
import { findRunHome } from "./home.ts";
import { processLauncher } from "./launcher.ts";
import { readOwner } from "./owner.ts";

/** The whole life of a run's process. */
export async function workOn(id: string, worker: string): Promise<void> {
  // Whoever started us closes stdin once the run's files name this process.
  const [home] = await Promise.all([
    findRunHome(process.cwd(), processLauncher(worker)),
    text(process.stdin),
  ]);
  if (readOwner(home, id)?.pid === process.pid) await executeRun(home, id, loadKind);
}
