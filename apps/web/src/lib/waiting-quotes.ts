import { conversationsStatus, previewQuotes, type Quote } from "@whytrail/capture";
import type { Repo } from "@whytrail/git";
import { attempt } from "./attempt.ts";

export interface WaitingQuotes {
  on: boolean;
  quotes: Quote[];
  problems: string[];
}

/** What the next commit would quote. It never throws, so that a bad transcript does not hide the notes. */
export async function readWaitingQuotes(repo: Repo): Promise<WaitingQuotes> {
  const read = await attempt(async () => {
    const { on, problem } = conversationsStatus(repo);
    const problems = new Set(problem ? [problem] : []);
    const quotes = await previewQuotes(repo, process.env, (message) => problems.add(message));
    return { on, quotes, problems: [...problems].sort() };
  });
  return read.ok ? read.value : { on: true, quotes: [], problems: [read.reason] };
}
