import { type FileChange, GitError, readDiffs } from "@whytrail/git";
import { HISTORY_DIR } from "@whytrail/history";
import { PLAIN_LOG } from "../build/git-options.ts";
import type { Stretch } from "./align-lines.ts";
import { blameStretches } from "./blame.ts";
import type { Checkout } from "./code-history.ts";
import { queryGitRecords } from "./git.ts";
import { saysTidying } from "./likeness.ts";
import { type Predecessor, Predecessors } from "./predecessors.ts";
import type { BlameSpan, Role } from "./types.ts";

/** Lines are followed through this many commits in all, first those that wrote most of them. */
const MAX_COMMITS = 20;
/** Of more lines than this, only moves are followed. */
const MAX_EDITED_LINES = 200;

/** The past of some lines, beyond the commits that blame names. */
export interface Ancestry {
  /** The commits that had written the lines before, under the names that their files had. */
  earlier: BlameSpan[];
  /** Those of `earlier` whose lines were then moved from another file. */
  moved: BlameSpan[];
  /** What each commit did to them. */
  roles: Map<string, Role>;
}

interface Writer {
  oid: string;
  parent: string;
  isTidying: boolean;
}

/** Lines on their way back. Once a commit has changed their meaning, older ones wrote only an earlier form. */
type Followed = BlameSpan & { isEarlierForm?: boolean; isMoved?: boolean };

/** Of a commit's roles for several lines, the first of these counts. */
const WEIGHT: readonly Role[] = ["wrote", "wrote-earlier-form", "refactored", "moved", "reformatted"];

/** Follows blamed lines back through moves, and with `throughEdits` through reformatting and edits too. */
export async function followBack(
  checkout: Checkout,
  spans: BlameSpan[],
  throughEdits: boolean,
): Promise<Ancestry> {
  const earlier: Followed[] = [];
  const roles = new Map<string, Role>();
  const give = (sha: string, role: Role): void => {
    if (WEIGHT.indexOf(role) <= WEIGHT.indexOf(roles.get(sha) ?? role)) roles.set(sha, role);
  };
  const isFew = spans.reduce((sum, { start, end }) => sum + end - start + 1, 0) <= MAX_EDITED_LINES;
  const read = new Set<Followed>();
  try {
    for (let waiting: Followed[] = spans, left = MAX_COMMITS; waiting.length > 0 && left > 0; ) {
      const found: Followed[] = [];
      const writers = await readWriters(checkout, largestWriters(waiting).slice(0, left));
      const paths = new Set(waiting.flatMap(({ names }) => names));
      const skip = ({ oldOid, path }: FileChange): boolean => !oldOid && !paths.has(path);
      const settings = () => ({ context: 0, exclude: [HISTORY_DIR], skip });
      for await (const [writer, { files }] of readDiffs(checkout.repo.root, writers, settings)) {
        const own = waiting.filter(({ sha }) => sha === writer.oid);
        const finder = new Predecessors(files, writer.isTidying);
        const steps = own.flatMap((span) => stepsBack(span, writer, finder, throughEdits && isFew));
        for (const { role } of steps) give(writer.oid, role);
        for (const span of own) read.add(span);
        found.push(...(await blameSteps(checkout, writer.parent, steps)));
      }
      earlier.push(...found);
      left -= writers.length;
      waiting = found;
    }
  } catch (error) {
    // A partial clone lacks the old files. The commits found so far are still shown.
    if (!(error instanceof GitError)) throw error;
  }
  for (const span of [...spans, ...earlier]) if (!read.has(span)) give(span.sha, writerRole(span));
  return { earlier, moved: earlier.filter(({ isMoved }) => isMoved), roles };
}

const writerRole = ({ isEarlierForm }: Followed): Role => (isEarlierForm ? "wrote-earlier-form" : "wrote");

/** What one commit did to one line, which is numbered as on disk. */
interface Step {
  line: number;
  /** The line before it that is not blank. */
  follows: number;
  role: Role;
  from: Predecessor | undefined;
  isEarlierForm: boolean;
  isMoved: boolean;
}

function stepsBack(
  span: Followed,
  { isTidying }: Writer,
  finder: Predecessors,
  throughEdits: boolean,
): Step[] {
  const { start, end, offset, names } = span;
  const [path = ""] = names;
  const steps: Step[] = [];
  for (let line = start; line <= end; line++) {
    // A line that has been edited on disk has no one place in the commit.
    const at = offset === undefined ? 0 : line + offset;
    if (finder.isBlank(path, at)) continue;
    const from = throughEdits ? finder.ofAny(path, at) : finder.ofMoved(path, at);
    const isMoved = from !== undefined && !names.includes(from.path);
    // Within a file, a new order may be the very point of the commit.
    const isChanged = !isTidying && (from?.change === "edited" || (from?.change === "moved" && !isMoved));
    const carried = from?.change === "edited" ? "refactored" : from?.change;
    steps.push({
      line,
      follows: steps.at(-1)?.line ?? line - 1,
      role: carried && !isChanged ? carried : writerRole(span),
      from,
      isEarlierForm: Boolean(span.isEarlierForm) || isChanged,
      isMoved,
    });
  }
  return steps;
}

/** Blames the lines that the steps lead to, with one call for each file and kind of step. */
async function blameSteps(checkout: Checkout, commit: string, steps: Step[]): Promise<Followed[]> {
  const groups = new Map<string, { path: string; step: Step; stretches: Stretch[] }>();
  for (const step of steps) {
    const { line, from } = step;
    if (!from) continue;
    const key = `${step.isEarlierForm} ${step.isMoved} ${from.path}`;
    const group = groups.get(key) ?? { path: from.path, step, stretches: [] };
    groups.set(key, group);
    const last = group.stretches.at(-1);
    // Blank lines between two others go along with them.
    const gap = line - (last?.disk.end ?? 0);
    if (last?.committed && from.line - last.committed.end === gap && step.follows === last.disk.end) {
      last.disk.end = line;
      last.committed.end = from.line;
    } else {
      const [disk, committed] = [line, from.line].map((at) => ({ start: at, end: at }));
      if (disk) group.stretches.push({ disk, committed, edited: false });
    }
  }
  const found: Followed[] = [];
  for (const { path, step, stretches } of groups.values()) {
    for (const span of await blameStretches(checkout, { commit, path }, stretches))
      found.push({ ...span, isEarlierForm: step.isEarlierForm, isMoved: step.isMoved });
  }
  return found;
}

function largestWriters(spans: BlameSpan[]): string[] {
  const sizes = new Map<string, number>();
  for (const { sha, start, end } of spans) sizes.set(sha, (sizes.get(sha) ?? 0) + end - start + 1);
  return [...sizes].sort(([, a], [, b]) => b - a).map(([sha]) => sha);
}

/** Without roots and merges, which have no one diff. */
async function readWriters({ repo }: Checkout, shas: string[]): Promise<Writer[]> {
  const rows = await queryGitRecords(repo, [...PLAIN_LOG, "--no-walk", "--format=%H %P/%s", ...shas, "--"]);
  return rows.flatMap((row) => {
    const slash = row.indexOf("/");
    const [oid = "", parent, second] = row.slice(0, slash).split(" ");
    return parent && !second ? { oid, parent, isTidying: saysTidying(row.slice(slash + 1)) } : [];
  });
}
