import { isAbsolute, posix, relative, sep } from "node:path";
import { findRepo, type Repo } from "@whytrail/git";
import { projectRedactor } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import type { Db } from "../db/open.ts";
import type { IndexState } from "../db/state.ts";
import { listUnreadable } from "../query/summary.ts";
import { withIndex } from "../with-index.ts";
import { readBlameRules } from "./blame.ts";
import { Gathering } from "./gather.ts";
import { commitNamed } from "./git.ts";
import { findMoved } from "./moved.ts";
import { describeRanges } from "./ranges.ts";
import { givesReason } from "./relevance.ts";
import { findRestored, readUndone } from "./restored.ts";
import { type Checkout, findTrail, type Trail } from "./trail.ts";
import type { CodeLocation, ExplainOptions, Explanation, LineRange, Span } from "./types.ts";

const COMMITS_NAMED = 3;

export async function openCheckout(cwd: string): Promise<Checkout> {
  const repo = await findRepo(cwd);
  const [head, rules] = await Promise.all([commitNamed(repo, "HEAD"), readBlameRules(repo)]);
  return { repo, head, rules };
}

export async function explainIn(
  checkout: Checkout,
  location: CodeLocation,
  options: ExplainOptions,
): Promise<Explanation> {
  const path = pathFromRoot(checkout.repo, location.path);
  const range = rangeOf(location);
  const trail = await findTrail(checkout, path, range);
  const moved = await findMoved(checkout, trail);
  const question: Question = { path, trail, moved, restored: [], isWhole: !range, limit: options.limit };
  const answer = (db: Db, state: IndexState): Explanation => explainTrail(db, state, question);
  const first = await withIndex(checkout.repo.root, options, (db, state) => {
    const undone = readUndone(db, trail.spans);
    return undone.size > 0 ? undone : answer(db, state);
  });
  if (first instanceof Map) question.restored = await findRestored(checkout, trail, first);
  const explanation = first instanceof Map ? await withIndex(checkout.repo.root, options, answer) : first;
  const redactor = projectRedactor(checkout.repo);
  const remarks = explanation.remarks.map((remark) => redactor.text(remark));
  if (trail.exists || explanation.total > 0) return { ...explanation, remarks };
  throw new UserError(`${path} is not in this repository or its history. Check the path.`);
}

interface Question {
  path: string;
  trail: Trail;
  /** The commits that first wrote the lines which a revert brought back. */
  restored: Span[];
  /** The commits that first wrote the lines which a later one moved here. */
  moved: Span[];
  isWhole: boolean;
  limit: number | undefined;
}

function explainTrail(
  db: Db,
  state: IndexState,
  { path, trail, restored, moved, isWhole, limit }: Question,
): Explanation {
  const gathering = new Gathering(db, state);
  const { unrecorded, unlisted, elsewhere } = gathering.addCommits(path, [...trail.spans, ...restored]);
  if (isWhole) {
    gathering.addCommits(path, trail.touches);
    gathering.addListing(path);
    for (const name of trail.earlier) gathering.addEarlier(name);
  }
  gathering.addMoved(path, moved);
  const all = gathering.list(new Map([[path, trail.lines]]), isWhole);
  const entries = all.slice(0, limit);
  const remarks = [...trail.remarks];
  const writers = all.flatMap(({ lines, git }) => (lines.length > 0 && git.commit_sha) || []);
  if (!isWhole && new Set(writers).size < writers.length) {
    remarks.push(
      "Several entries about this file landed in one commit, so git cannot tell which of them wrote a line.",
    );
  }
  if (restored.length > 0) remarks.push(`A revert brought back ${describeSpans(restored, "from ")}.`);
  for (const source of new Set(moved.map(({ names }) => names.at(-1)))) {
    const spans = moved.filter(({ names }) => names.at(-1) === source);
    remarks.push(`Moved here from ${source}: ${describeSpans(spans, "written in ")}.`);
  }
  if (unlisted.length > 0)
    remarks.push(`The only entry for ${describeSpans(unlisted)} does not list this file.`);
  if (elsewhere.length > 0)
    remarks.push(
      `None of the entries for ${describeSpans(elsewhere)} lists this file, so they are left out.`,
    );
  if (unrecorded.length > 0 && state.unread === 0) {
    const hint = state.capturing ? " `whytrail import git` reads older commits." : "";
    remarks.push(`No entry for ${describeSpans(unrecorded)}.${hint}`);
  }
  return {
    path,
    entries,
    total: all.length,
    explained: all.some(givesReason),
    replacements: gathering.replacementsOf(entries),
    remarks,
    capturing: state.capturing,
    unreadable: listUnreadable(db),
    ...(state.unread > 0 && { unread: state.unread }),
  };
}

function describeSpans(spans: Span[], lead = ""): string {
  const shas = [...new Set(spans.map(({ sha }) => sha.slice(0, 8)))];
  const commits = shas.length > COMMITS_NAMED ? `${shas.length} commits` : `commit ${shas.join(", ")}`;
  return `${describeRanges(spans)} (${lead}${commits})`;
}

/** As git spells it. Empty for the root. */
function pathFromRoot(repo: Repo, given: string): string {
  const inside = isAbsolute(given) ? relative(repo.root, given) : given;
  const path = posix.normalize(inside.split(sep).join("/")).replace(/\/$/, "");
  if (isAbsolute(inside) || path.split("/")[0] === ".." || path.includes("\0")) {
    throw new UserError(`${given} is outside the repository. Give a path in it.`);
  }
  return path === "." ? "" : path;
}

function rangeOf({ start, end }: CodeLocation): LineRange | undefined {
  if (start === undefined && end === undefined) return undefined;
  const range = { start: start ?? 1, end: end ?? start ?? 1 };
  if (Object.values(range).every(Number.isSafeInteger) && range.start >= 1 && range.end >= range.start)
    return range;
  throw new UserError("Lines count from 1, and a range ends after it starts, as in 10-20.");
}
