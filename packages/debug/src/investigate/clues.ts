import { gatherBriefing } from "@whytrail/engine";
import { git } from "@whytrail/git";
import type { FrameExplanation } from "@whytrail/search";
import { briefEntry } from "@whytrail/search/answer";
import { relatedPullRequests } from "@whytrail/workspace";
import type { DebugContext } from "../context.ts";
import { pathInTree } from "../judge-results/evidence.ts";
import type { DebugRecord } from "../record/schema.ts";

type History = NonNullable<DebugRecord["history"]>;

const MAX_FRAMES = 6;
const ENTRY_TOKENS = 200;
const COMMITS = 10;

/** What git, the code host and the project's own history know. None of them is needed, so none can fail the run. */
export async function gatherClues(
  { run, record, outputs }: DebugContext,
  named: readonly string[],
): Promise<{ history: History; briefing: string; frames: string }> {
  const { repo, redactor } = run;
  if (!repo) return { history: { commits: [], pull_requests: [], entries: [] }, briefing: "", frames: "" };
  const trace = [outputs.report, outputs.repro].join("\n");
  const { explainTrace } = await import("@whytrail/search");
  const explained = await explainTrace(repo.root, trace, { limit: 2, partial: true }).catch(() => undefined);
  const frames = explained?.frames.slice(0, MAX_FRAMES) ?? [];
  const files = [...new Set([...frames.map(({ path }) => path), ...named])];
  const topic = record.issue?.title ?? record.problem;
  const [briefing, commits, pulls] = await Promise.all([
    gatherBriefing(repo, { text: topic, files, bugs: true }, redactor),
    recentCommits(repo.root, files),
    relatedPullRequests(repo.root, keywords(topic), run),
  ]);
  const pull_requests = pulls.map(({ title, url }) => ({ title, url }));
  return {
    history: { commits, pull_requests, entries: briefing.entries },
    briefing: briefing.text,
    frames: frames.map(frameText).filter(Boolean).join("\n\n"),
  };
}

/** Searches again once the faulty files are known, since a report seldom shares words with the entry that matters. */
export async function searchHistoryByFiles(
  debugging: DebugContext,
  name: string,
  paths: readonly string[],
): Promise<void> {
  const { run, record, searched } = debugging;
  const files = [...new Set(paths.flatMap((path) => pathInTree(path) ?? []))];
  if (!run.repo || !record.history || files.every((path) => searched.includes(path))) return;
  debugging.searched = files;
  const topic = { text: record.issue?.title ?? record.problem, files, bugs: true };
  const { text, entries } = await run.step(name, () => gatherBriefing(run.repo, topic, run.redactor));
  debugging.briefing = text;
  const all = [...record.history.entries, ...entries];
  record.history.entries = [...new Map(all.map((entry) => [entry.id, entry])).values()];
}

const keywords = (text: string): string[] =>
  [...new Set(text.slice(0, 300).match(/[\p{L}\p{N}_]{4,}/gu))].slice(0, 5);

function frameText({ path, line, explanation }: FrameExplanation): string {
  const entries = explanation?.entries.map((entry) => briefEntry(entry, ENTRY_TOKENS, "")) ?? [];
  return entries.length > 0 ? [`${path}:${line}`, ...entries].join("\n") : "";
}

/** Newest first: the latest commits, then the older ones that changed the files in question. */
async function recentCommits(root: string, files: readonly string[]): Promise<History["commits"]> {
  const args = [
    "--literal-pathspecs",
    "log",
    "--no-show-signature",
    `-${COMMITS}`,
    "--format=%H %as %s",
    "--",
  ];
  const log = (paths: readonly string[]) => git(root, [...args, ...paths]).catch(() => "");
  const logs = await Promise.all([log([]), files.length > 0 ? log(files) : ""]);
  return [...new Set(logs.join("\n").split("\n"))].filter(Boolean).map((line) => {
    const [sha = "", date = "", ...subject] = line.split(" ");
    return { sha, date, subject: subject.join(" ") };
  });
}
