import { listRuns, type RunHome, type RunListing } from "@whytrail/engine";
import { lastPage } from "../paging.ts";

const SIZE = 20;

export type RunsPage = RunListing & { page: number; size: number };

/** One page of runs, newest first; the last, when `asked` is past the end. */
export function pageOfRuns(home: RunHome, kinds: readonly string[] | undefined, asked: number): RunsPage {
  const list = listRuns(home, kinds, { offset: (asked - 1) * SIZE, limit: SIZE });
  const last = lastPage(list.total, SIZE);
  return asked > last ? pageOfRuns(home, kinds, last) : { ...list, page: asked, size: SIZE };
}
