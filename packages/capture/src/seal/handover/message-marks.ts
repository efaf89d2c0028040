import type { Repo } from "@whytrail/git";
import { RecordFolder } from "@whytrail/history";
import { isCommitting } from "../git/caller.ts";
import type { OperationState } from "../git/circumstances.ts";

/** What a message hook leaves for post-commit, when no entry was staged. It is named after git's process. */
export interface MessageMark {
  name: string;
  /** The id in the trailer. */
  id?: string | undefined;
  traces: OperationState;
}

export const markFolder = new RecordFolder<MessageMark>(
  "marks",
  (fields) => typeof fields.traces === "object",
);

export const markName = (pid: number | undefined): string => String(pid ?? 0);

/** The marks of commits that are under way, and the caller's own. Stale ones are deleted. */
export function liveMarks(repo: Repo, ownPid?: number): MessageMark[] {
  return markFolder.read(repo).records.filter(({ name }) => {
    const isLive = name === markName(ownPid) || isCommitting(Number(name));
    if (!isLive) markFolder.remove(repo, name);
    return isLive;
  });
}
