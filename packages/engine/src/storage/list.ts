import { existsSync } from "node:fs";
import { listIfPresent, readStart, UserError } from "@whytrail/system";
import { hasRun, isRunId, type RunHome } from "./home.ts";
import { eventLogPath } from "./log.ts";
import type { RunState } from "./schema.ts";
import { DamagedRun, readRun, runStatePath } from "./store.ts";

export interface RunListing {
  /** Newest first. */
  runs: RunState[];
  damaged: { id: string; problem: string }[];
  /** How many there are on all pages. */
  total: number;
}

/** Only the runs on the page are read, since one may hold hundreds of kilobytes. */
export function listRuns(
  home: RunHome,
  kinds?: readonly string[],
  { offset = 0, limit = Number.POSITIVE_INFINITY }: { offset?: number; limit?: number } = {},
): RunListing {
  const ids = listRunIds(home, kinds);
  const list: RunListing = { runs: [], damaged: [], total: ids.length };
  for (const id of ids.slice(offset, offset + limit)) {
    try {
      list.runs.push(readRun(home, id));
    } catch (error) {
      if (error instanceof DamagedRun) list.damaged.push({ id, problem: error.message });
      else if (hasRun(home, id)) throw error;
    }
  }
  return list;
}

/** Newest first, by the time that opens each log. A folder with no log yet is a run that is being made. */
function listRunIds(home: RunHome, kinds?: readonly string[]): string[] {
  const dated = listIfPresent(home.folder).flatMap((id) => {
    if (!isRunId(id) || (kinds && !kinds.some((kind) => id.startsWith(`${kind}-`)))) return [];
    const start = readStart(eventLogPath(home, id), 64)?.toString();
    if (!start && !existsSync(runStatePath(home, id))) return [];
    return { id, at: /"at":"([^"]+)"/.exec(start ?? "")?.[1] ?? "" };
  });
  return dated.sort((a, b) => (a.at < b.at ? 1 : -1)).map(({ id }) => id);
}

/** The run whose id, or the part of it after the kind, begins with `start`. */
export function findRunId(home: RunHome, start: string): string {
  const wanted = start.trim().toLowerCase();
  const fits = (id: string) => id.startsWith(wanted) || id.slice(id.indexOf("-") + 1).startsWith(wanted);
  const [id, ...others] = wanted ? listIfPresent(home.folder).filter(isRunId).filter(fits) : [];
  if (!id) throw new UserError(`There is no run "${start}" here. \`whytrail runs list\` shows them.`);
  if (others.length === 0) return id;
  const some = [id, ...others].slice(0, 5).join(", ");
  throw new UserError(`"${start}" fits ${others.length + 1} runs, such as ${some}. Give more of the id.`);
}
