import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { GitError, type Repo } from "@whytrail/git";
import { UserError } from "@whytrail/system";
import { PLAIN_LOG } from "../build/git-options.ts";
import { statIfPresent } from "../build/inputs/stamps.ts";
import { alignLines, clipStretches, renumberForDisk, type Stretch } from "./align-lines.ts";
import { type BlameRules, blame } from "./blame.ts";
import { findTreeItem, MAX_FILE_BYTES, queryGitRecords, readText, type TreeItem, textLines } from "./git.ts";
import { describeRanges, joinRanges } from "./ranges.ts";
import { type EarlierName, followFile, followFolder, stagedFrom } from "./renames.ts";
import type { BlameSpan, FileCommit, LineRange } from "./types.ts";

/** What git knows of some code. */
export interface CodeHistory {
  /** False when neither git nor the disk has ever seen the path. */
  exists: boolean;
  spans: BlameSpan[];
  /** The file's lines, to which the numbers in `spans` refer. */
  lines: string[];
  touches: FileCommit[];
  earlier: EarlierName[];
  remarks: string[];
}

export interface Checkout {
  repo: Repo;
  /** Empty before the first commit. */
  head: string;
  rules: BlameRules;
  /** Explain the file as it is in HEAD, and never look at the work tree. */
  committedOnly?: boolean;
}

interface Version {
  commit: string;
  item: TreeItem;
  remark?: string;
}

export async function readCodeHistory(
  checkout: Checkout,
  path: string,
  range: LineRange | undefined,
): Promise<CodeHistory> {
  const { repo, head, rules } = checkout;
  const history: CodeHistory = { exists: true, spans: [], lines: [], touches: [], earlier: [], remarks: [] };
  const isOnDisk = !checkout.committedOnly && statIfPresent(join(repo.root, path)) !== undefined;
  try {
    const version = head ? await findVersion(checkout, path, isOnDisk) : undefined;
    if (!version)
      return {
        ...history,
        exists: isOnDisk,
        remarks: isOnDisk ? [`${path || "This"} is not committed yet.`] : [],
      };
    const { item, remark } = version;
    if (remark) history.remarks.push(remark);
    if (item.kind === "folder") {
      if (range)
        throw new UserError(
          `${path || "."} is a folder, and has no lines. Name a file in it, or leave the line out.`,
        );
      return { ...history, earlier: await followFolder(repo, head, path) };
    }
    const [lines, followed] = await Promise.all([
      blameLines(checkout, version, path, range),
      range ? undefined : followFile(repo, head, item.path),
    ]);
    Object.assign(history, followed);
    if (history.earlier.length > 0) {
      history.remarks.push(
        `Earlier names: ${[...new Set(history.earlier.map((name) => name.path))].join(", ")}.`,
      );
    }
    history.remarks.push(...lines.remarks);
    history.lines = lines.lines;
    history.spans = lines.spans.filter(({ sha }) => !rules.boundary.has(sha));
    history.touches = history.touches.filter(({ sha }) => !rules.boundary.has(sha));
    if (history.spans.length < lines.spans.length) {
      history.remarks.push(
        "Some of this is older than this shallow clone. Run `git fetch --unshallow` to see its reasons.",
      );
    }
    return history;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const hint =
      "A partial clone lacks old files, which whytrail never downloads: run `git blame` on it once.";
    if (range) throw new UserError(`git cannot trace the lines of ${path} (${error.message}). ${hint}`);
    return {
      ...history,
      remarks: [`git cannot trace ${path}, so these are the entries that list it. ${hint}`],
    };
  }
}

/** The committed file that `path` stands for: in HEAD, under a name that is being changed, or as it was last. */
async function findVersion(
  { repo, head }: Checkout,
  path: string,
  isOnDisk: boolean,
): Promise<Version | undefined> {
  const item = await findTreeItem(repo, head, path);
  if (item) return { commit: head, item };
  if (isOnDisk) {
    const from = await stagedFrom(repo, head, path);
    const renamed = from === undefined ? undefined : await findTreeItem(repo, head, from);
    return renamed && { commit: head, item: renamed, remark: `It is committed as ${from}.` };
  }
  const [last = ""] = await queryGitRecords(repo, [...PLAIN_LOG, "-1", "--format=%H %P", head, "--", path]);
  const [sha = "", ...parents] = last.split(" ");
  for (const commit of parents.filter(Boolean)) {
    const gone = await findTreeItem(repo, commit, path);
    if (gone)
      return { commit, item: gone, remark: `${path} was deleted or moved in commit ${sha.slice(0, 8)}.` };
  }
  return undefined;
}

async function blameLines(
  { repo, rules, committedOnly }: Checkout,
  { commit, item }: Version,
  path: string,
  range: LineRange | undefined,
): Promise<Pick<CodeHistory, "spans" | "lines" | "remarks">> {
  const text = await readText(repo, item);
  if (text === undefined) {
    if (!range) return { spans: [], lines: [], remarks: [] };
    throw new UserError(
      `${path} has no lines to trace: it is binary, a link, a submodule or over 4 MB. Leave the line out.`,
    );
  }
  const committed = textLines(text);
  const disk = committedOnly ? committed : textLines(readFromDisk(join(repo.root, path)) ?? text);
  if (range && range.start > disk.length) {
    throw new UserError(`${path} has no line ${range.start}: it ends at line ${disk.length}.`);
  }
  const stretches = clipStretches(align(committed, disk, range), range ?? { start: 1, end: disk.length });
  const ranges = joinRanges(stretches.flatMap((stretch) => stretch.committed ?? []));
  const spans = ranges.length > 0 ? await blame(repo, rules, { commit, path: item.path }, ranges) : [];
  const edits = stretches.filter(({ edited }) => edited);
  const replacing = edits.some((edit) => edit.committed)
    ? " What was there before is explained instead."
    : "";
  return {
    lines: disk,
    spans: stretches.flatMap((stretch) => renumberForDisk(stretch, spans)),
    remarks:
      edits.length > 0
        ? [`Not committed yet: ${describeRanges(edits.map((edit) => edit.disk))}.${replacing}`]
        : [],
  };
}

/** A whole file has its history even when its lines cannot be followed. */
function align(committed: string[], disk: string[], range: LineRange | undefined): Stretch[] {
  const stretches = alignLines(committed, disk);
  if (stretches || !range) return stretches ?? [];
  throw new UserError(
    "The file has changed too much since its last commit to follow a line. Leave the line out.",
  );
}

function readFromDisk(file: string): string | undefined {
  const stats = statIfPresent(file) && lstatSync(file);
  return stats?.isFile() && stats.size <= 2 * MAX_FILE_BYTES ? readFileSync(file, "utf8") : undefined;
}
