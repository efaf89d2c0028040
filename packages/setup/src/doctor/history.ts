import { ObjectReader, type Repo } from "@whytrail/git";
import {
  configOrSalvaged,
  HOOK_LOG,
  leftoverFolder,
  pendingCommitsAt,
  pendingFolder,
  readVerdicts,
  recordsEveryCommit,
  statePath,
} from "@whytrail/history";
import { getOverview } from "@whytrail/search";
import { readIfPresent } from "@whytrail/system";
import { type DoctorCheck, passed, RUN_FIX } from "./check.ts";
import { commitsToCheck } from "./recent-commits.ts";

const DETAILS_SHOWN = 10;
const RECENT_FAULT_MS = 7 * 24 * 3600 * 1000;

export const captureCheck: DoctorCheck = {
  id: "capture",
  title: "Recent commits",
  async run(repo) {
    const commits = await commitsToCheck(repo);
    const missed = commits.filter((commit) => !commit.hasEntry);
    if (commits.length === 0) return passed("No commit since `init` yet.");
    const captured = commits.length - missed.length;
    const summary = `${captured} of the last ${commits.length} have an entry (${Math.floor((100 * captured) / commits.length)}%).`;
    if (missed.length === 0) return passed(summary);
    if (!recordsEveryCommit(configOrSalvaged(repo).config))
      return passed(`${summary} The others need none, since history.record is "reasons".`);
    return {
      status: "warn",
      summary,
      details: missed.slice(0, DETAILS_SHOWN).map(({ oid }) => `${oid.slice(0, 7)} has none`),
      advice: "They were made without the hooks. Their messages and diffs are still read from git.",
    };
  },
};

export const trailersCheck: DoctorCheck = {
  id: "trailers",
  title: "Trailers",
  async run(repo) {
    const orphans = (await commitsToCheck(repo)).filter((commit) => commit.id && !commit.hasEntry);
    if (orphans.length === 0) return passed("Every recent Context-Id has its entry.");
    return {
      status: "warn",
      summary: `Trailers without an entry: ${orphans.length}.`,
      details: orphans.slice(0, DETAILS_SHOWN).map(({ oid, id }) => `${oid.slice(0, 7)} names ${id}`),
      advice: orphans.some((commit) => commit.isOwn)
        ? RUN_FIX
        : "Ask their authors to run `whytrail flush` and push.",
    };
  },
};

async function onThisBranch(repo: Repo, commits: string[]): Promise<Set<string>> {
  const objects = new ObjectReader(repo.root);
  try {
    const head = await objects.read("HEAD");
    return await pendingCommitsAt(repo, objects, commits, head?.oid);
  } finally {
    objects.close();
  }
}

export const pendingCheck: DoctorCheck = {
  id: "pending",
  title: "Pending entries",
  async run(repo) {
    const { records, unreadable } = pendingFolder.read(repo);
    const damaged = [...unreadable, ...leftoverFolder.read(repo).unreadable].map(
      (path) => `${path} cannot be read`,
    );
    if (records.length + damaged.length === 0) return passed("None.");
    const here = await onThisBranch(
      repo,
      records.map((record) => record.commit),
    );
    const count = (isHere: boolean): number =>
      records.filter((record) => here.has(record.commit) === isHere).flatMap((record) => record.lines).length;
    return {
      status: "warn",
      summary: `Only on this machine: ${count(true)} for this branch, ${count(false)} for other commits.`,
      details: damaged,
      advice: "The next commit on their branch stores them, as does `whytrail flush`.",
    };
  },
};

export const indexCheck: DoctorCheck = {
  id: "index",
  title: "Index",
  async run(repo) {
    const { entries, unread } = await getOverview(repo.root, { partial: true });
    const state = unread ? `Older commits to read: ${unread.toLocaleString("en-US")}.` : "Up to date.";
    return passed(`${state} Entries: ${entries.toLocaleString("en-US")}.`);
  },
};

export const linesCheck: DoctorCheck = {
  id: "lines",
  title: "History files",
  async run(repo) {
    const { unreadable } = await getOverview(repo.root, { partial: true });
    const verdicts = readVerdicts(repo).unreadable;
    unreadable.push(...verdicts.map((file) => ({ file, line: 1, reason: "not a verdict" })));
    if (unreadable.length === 0) return passed("Every line can be read.");
    return {
      status: "warn",
      summary: `Lines that cannot be read: ${unreadable.length}. The others are not affected.`,
      details: unreadable
        .slice(0, DETAILS_SHOWN)
        .map(({ file, line, reason }) => `${file}:${line}: ${reason}`),
      advice: "Mend or delete them by hand; whytrail never rewrites a line.",
    };
  },
};

export const faultsCheck: DoctorCheck = {
  id: "faults",
  title: "Hook log",
  run(repo) {
    const path = statePath(repo, HOOK_LOG);
    const lines =
      readIfPresent(path)
        ?.toString()
        .match(/^\d{4}-\S+Z .*/gm) ?? [];
    const recent = lines.filter(
      (line) => Date.now() - Date.parse(line.split(" ", 1)[0] ?? "") < RECENT_FAULT_MS,
    );
    if (recent.length === 0) return passed("No fault in the last 7 days.");
    const summary = `Faults in the last 7 days: ${recent.length}.`;
    return { status: "warn", summary, details: recent.slice(-3), advice: `The whole log is ${path}.` };
  },
};
