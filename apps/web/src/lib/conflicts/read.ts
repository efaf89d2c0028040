import { listNotes } from "@whytrail/capture";
import type { Conflict } from "@whytrail/check";
import { type Repo, readHeadOid } from "@whytrail/git";
import { projectRedactor, readConfig, readVerdicts, type Verdict } from "@whytrail/history";
import { type CheckResult, examineChange } from "@whytrail/search";
import type { Result } from "@whytrail/system";
import { attempt } from "../attempt.ts";
import { readOverview } from "../entries.ts";
import { hashPageData } from "../hash-page-data.ts";
import { stampWork } from "./work-stamp.ts";

export interface WorkConflicts {
  open: Conflict[];
  /** Changed files that were too large to check, or could not be read. */
  unreadFiles: string[];
  /** Newest first. */
  dismissals: Verdict[];
}

/** The last check, shared by all open tabs. */
let last: { stamp: string; result: Promise<CheckResult> } | undefined;

/** The conflicts of the uncommitted work. It is checked again only when it, the decisions or the verdicts change. */
export function readConflicts(repo: Repo): Promise<Result<WorkConflicts>> {
  return attempt(async () => {
    const [{ revision }, work] = await Promise.all([readOverview(repo.root), stampWork(repo)]);
    const { inForce } = readVerdicts(repo);
    const [head, notes] = await Promise.all([readHeadOid(repo), listNotes(repo)]);
    const stamp = hashPageData([repo.root, head, readConfig(repo), revision, inForce, notes, work]);
    if (last?.stamp !== stamp) {
      last = { stamp, result: examineChange(repo, {}, { partial: true }) };
      // A failure may pass, so it is not kept.
      last.result.catch(() => (last = undefined));
    }
    // Any tool may have written a verdict's file.
    const redactor = projectRedactor(repo);
    const redacted = (text?: string) => text && redactor.text(text);
    const dismissals = inForce
      .filter(({ verdict }) => verdict === "dismissed")
      .map((each) => ({ ...each, path: redacted(each.path), reason: redacted(each.reason) }))
      .reverse();
    const { conflicts, unreadFiles } = await last.result;
    return { open: conflicts, unreadFiles, dismissals };
  });
}
