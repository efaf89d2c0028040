import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Repo } from "@whytrail/git";
import { statIfPresent } from "../build/inputs/stamps.ts";
import { renumberForDisk, type Stretch } from "./align-lines.ts";
import { MAX_FILE_BYTES, queryGit, queryGitRecords } from "./git.ts";
import { joinRanges } from "./ranges.ts";
import type { BlameSpan, LineRange } from "./types.ts";

// Both limits keep the command within Windows' 32,767 characters. Of a longer list of commits to ignore, the last
// ones count.
const MAX_IGNORED = 300;
const MAX_RANGES = 200;

/** What blame must know of a repository. It is read once for any number of files. */
export interface BlameRules {
  ignored: string[];
  /** The oldest commits of a shallow clone, which only seem to have written everything. */
  boundary: ReadonlySet<string>;
}

export async function readBlameRules(repo: Repo): Promise<BlameRules> {
  const configured = await queryGitRecords(repo, ["config", "--path", "--get-all", "blame.ignoreRevsFile"], {
    okCodes: [1],
  });
  const listed = [".git-blame-ignore-revs", ...configured].flatMap((file) =>
    shasIn(resolve(repo.root, file)),
  );
  // Git fails on an unreadable line and on a commit that a squash removed, so pass it only commits that exist.
  const checked =
    listed.length > 0
      ? await queryGitRecords(repo, ["cat-file", "--batch-check"], {
          input: `${listed.join("\n")}\n`,
          okCodes: [128],
        })
      : [];
  return {
    ignored: checked.flatMap((line) => /^(\w+) commit /.exec(line)?.[1] ?? []).slice(-MAX_IGNORED),
    boundary: new Set(shasIn(join(repo.commonDir, "shallow"))),
  };
}

function shasIn(file: string): string[] {
  const stats = statIfPresent(file);
  if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return [];
  // Dropping NULs and the byte order mark makes a UTF-16 list of hashes readable too.
  const lines = readFileSync(file, "latin1")
    .replace(/\0|^\xef\xbb\xbf|^\xff\xfe|^\xfe\xff/g, "")
    .split(/[\r\n]/);
  return lines.flatMap((line) => /^[0-9a-f]{7,64}\b/i.exec(line.trim())?.[0] ?? []);
}

/**
 * Blames a commit, never the work tree, for which git would run the file's clean filter. No ranges means every
 * line.
 */
export async function blame(
  repo: Repo,
  { ignored }: BlameRules,
  file: { commit: string; path: string },
  ranges: LineRange[] = [],
): Promise<BlameSpan[]> {
  const asked = ranges.length > MAX_RANGES ? [] : ranges;
  const output = await queryGit(repo, [
    ...["blame", "--incremental", "-w", "--no-textconv", "--no-ignore-revs-file", "--no-progress"],
    ...ignored.map((sha) => `--ignore-rev=${sha}`),
    ...asked.map(({ start, end }) => `-L${start},${end}`),
    ...[file.commit, "--", file.path],
  ]);
  const spans = parseBlame(output);
  if (asked === ranges) return spans;
  return spans.flatMap((span) =>
    ranges
      .map(({ start, end }) => ({
        ...span,
        start: Math.max(start, span.start),
        end: Math.min(end, span.end),
      }))
      .filter(({ start, end }) => start <= end),
  );
}

/** The commits that wrote these stretches of an older file, with the lines numbered as they are on disk now. */
export async function blameStretches(
  { repo, rules }: { repo: Repo; rules: BlameRules },
  file: { commit: string; path: string },
  stretches: Stretch[],
): Promise<BlameSpan[]> {
  const blamed = await blame(
    repo,
    rules,
    file,
    joinRanges(stretches.flatMap(({ committed }) => committed ?? [])),
  );
  const known = blamed.filter((span) => !rules.boundary.has(span.sha));
  return stretches.flatMap((stretch) => renumberForDisk(stretch, known));
}

export function parseBlame(output: string): BlameSpan[] {
  const spans: BlameSpan[] = [];
  for (const line of output.split("\n")) {
    const [, sha, origin, first, count] = /^([0-9a-f]{40,64}) (\d+) (\d+) (\d+)$/.exec(line) ?? [];
    const start = Number(first);
    if (sha)
      spans.push({ sha, names: [], start, end: start + Number(count) - 1, offset: Number(origin) - start });
    const name = /^(?:filename|previous \w+) (.+)$/s.exec(line)?.[1];
    if (name) spans.at(-1)?.names.unshift(unquote(name));
  }
  return spans.sort((a, b) => a.start - b.start);
}

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** Blame has no `-z`, and writes an unusual name as a C string. */
function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  const bytes = Buffer.from(name.slice(1, -1))
    .toString("latin1")
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return Buffer.from(bytes, "latin1").toString();
}
