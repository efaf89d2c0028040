import { isAbsolute, posix, relative, sep } from "node:path";
import { findRepo, type Repo } from "@whytrail/git";
import { projectRedactor } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { onlyCarried } from "../answer/code.ts";
import type { Db } from "../db/open.ts";
import type { IndexState } from "../db/state.ts";
import { listUnreadable } from "../query/overview.ts";
import { withIndex } from "../with-index.ts";
import { readBlameRules } from "./blame.ts";
import { type Checkout, type CodeHistory, readCodeHistory } from "./code-history.ts";
import { EntryCollector } from "./entry-collector.ts";
import { type Ancestry, followBack } from "./follow-back.ts";
import { resolveCommit } from "./git.ts";
import { quoteComments } from "./quote-comments.ts";
import { describeRanges } from "./ranges.ts";
import { entryGivesReason } from "./relevance.ts";
import { findRestored, readUndone } from "./restored.ts";
import { withoutRewordedQuotes } from "./reworded.ts";
import type {
  BlameSpan,
  CodeComment,
  CodeLocation,
  ExplainOptions,
  Explanation,
  LineRange,
} from "./types.ts";

const COMMITS_NAMED = 3;

export async function openCheckout(cwd: string): Promise<Checkout> {
  const repo = await findRepo(cwd);
  const [head, rules] = await Promise.all([resolveCommit(repo, "HEAD"), readBlameRules(repo)]);
  return { repo, head, rules };
}

export async function explainInCheckout(
  checkout: Checkout,
  location: CodeLocation,
  options: ExplainOptions,
): Promise<Explanation> {
  const path = pathFromRoot(checkout.repo, location.path);
  const range = checkedRange(location);
  const history = await readCodeHistory(checkout, path, range);
  const redactor = projectRedactor(checkout.repo);
  const ancestry = await followBack(checkout, history.spans, range !== undefined);
  const comments = range ? quoteComments(path, history, range, redactor) : [];
  const question: Question = {
    path,
    history,
    ancestry,
    comments,
    restored: [],
    isWhole: !range,
    limit: options.limit,
  };
  const answer = (db: Db, state: IndexState): Explanation => explainFromHistory(db, state, question);
  const first = await withIndex(checkout.repo.root, options, (db, state) => {
    const undone = readUndone(db, history.spans);
    return undone.size > 0 ? undone : answer(db, state);
  });
  if (first instanceof Map) question.restored = await findRestored(checkout, history, first);
  const explanation = first instanceof Map ? await withIndex(checkout.repo.root, options, answer) : first;
  const remarks = explanation.remarks.map((remark) => redactor.text(remark));
  if (history.exists || explanation.total > 0) return { ...explanation, remarks };
  throw new UserError(`${path} is not in this repository or its history. Check the path.`);
}

interface Question {
  path: string;
  history: CodeHistory;
  /** The commits that first wrote the lines which a revert brought back. */
  restored: BlameSpan[];
  ancestry: Ancestry;
  comments: CodeComment[];
  isWhole: boolean;
  limit: number | undefined;
}

function explainFromHistory(
  db: Db,
  state: IndexState,
  { path, history, restored, ancestry, comments, isWhole, limit }: Question,
): Explanation {
  const collector = new EntryCollector(db, state);
  const { unrecorded, unlisted, elsewhere } = collector.addCommits(path, [...history.spans, ...restored]);
  if (isWhole) {
    collector.addCommits(path, history.touches);
    collector.addListing(path);
    for (const name of history.earlier) collector.addEarlier(name);
  }
  const { earlier, moved, roles } = ancestry;
  collector.addEarlierWriters(path, earlier);
  const listed = collector.list(new Map([[path, history.lines]]), isWhole, roles);
  const all = withoutRewordedQuotes(listed, comments, history.lines);
  const entries = all.slice(0, limit);
  const remarks = [...history.remarks];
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
    remarks.push(`No entry for ${describeSpans(unrecorded)}.`);
  }
  return {
    path,
    entries,
    comments,
    total: all.length,
    explained:
      all.some((entry) => !onlyCarried(entry) && entryGivesReason(entry)) ||
      comments.some(({ gives_reason }) => gives_reason),
    replacements: collector.replacementsOf(entries),
    remarks,
    capturing: state.capturing,
    unreadable: listUnreadable(db),
    ...(state.unread > 0 && { unread: state.unread }),
  };
}

function describeSpans(spans: BlameSpan[], lead = ""): string {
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

function checkedRange({ start, end }: CodeLocation): LineRange | undefined {
  if (start === undefined && end === undefined) return undefined;
  const range = { start: start ?? 1, end: end ?? start ?? 1 };
  if (Object.values(range).every(Number.isSafeInteger) && range.start >= 1 && range.end >= range.start)
    return range;
  throw new UserError("Lines count from 1, and a range ends after it starts, as in 10-20.");
}
