import type { Repo } from "@whytrail/git";
import { RecordFolder } from "@whytrail/history";
import { isCommitting } from "./caller.ts";
import type { Traces } from "./situation.ts";

/** What a message hook leaves for post-commit, when no entry was staged. It is named after git's process. */
export interface Mark {
  name: string;
  /** The id in the trailer. */
  id?: string | undefined;
  traces: Traces;
}

export const markFolder = new RecordFolder<Mark>("marks", (fields) => typeof fields.traces === "object");

export const markName = (pid: number | undefined): string => String(pid ?? 0);

/** The marks of commits that are being made just now. The others are removed, but for the caller's own. */
export function liveMarks(repo: Repo, ownPid?: number): Mark[] {
  return markFolder.read(repo).records.filter(({ name }) => {
    const isLive = name === markName(ownPid) || isCommitting(Number(name));
    if (!isLive) markFolder.remove(repo, name);
    return isLive;
  });
}
