import type { Repo } from "@whytrail/git";
import { hasReason } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { and, desc, eq, gt, sql } from "drizzle-orm";
import { estimateTokens } from "../answer/tokens.ts";
import { cleanPath } from "../build/entries/entry-text.ts";
import type { Db } from "../db/open.ts";
import { entries } from "../db/schema.ts";
import type { IndexState } from "../db/state.ts";
import { filterCondition } from "../query/filters.ts";
import { loadWithoutReview } from "../query/load.ts";
import { askForReview } from "../standing/due.ts";
import type { FoundEntry } from "../types.ts";
import { listsAnyPath } from "../why/relevance.ts";
import { withIndex } from "../with-index.ts";
import { type Candidate, rankCandidates } from "./candidates.ts";
import { areaHeading, briefForAgent, decisionLines } from "./text.ts";
import type { Brief, BriefDecision, BriefOptions } from "./types.ts";

export const BRIEF_TOKENS = { least: 200, usual: 1500, most: 100_000 };
/** So many entries are looked at in any case, and more for a larger budget. */
const MIN_ENTRIES = 600;
/** The share of the budget that decisions under review may take from those that hold. */
const REVIEW_SHARE = 0.3;
/** What a picked-out decision loses for each one of its file that goes before it, so that no file fills the brief. */
const CROWDING = 0.5;
const MAX_MORE_AREAS = 5;

interface Found {
  candidates: Candidate[];
  total: number;
  unread: number;
}

/** A folder's standing decisions and rejected options, by area, within a budget. */
export async function readBrief({ root }: Pick<Repo, "root">, options: BriefOptions = {}): Promise<Brief> {
  const { path: typed = "", maxTokens = BRIEF_TOKENS.usual, ...index } = options;
  if (!(maxTokens >= BRIEF_TOKENS.least))
    throw new UserError(`A brief needs ${BRIEF_TOKENS.least} tokens at least.`);
  const path = cleanPath(typed);
  const limit = Math.max(MIN_ENTRIES, Math.ceil(Math.min(maxTokens, BRIEF_TOKENS.most) / 15));
  const found = await withIndex(root, index, (db, state) => findWeightiest(db, state, root, path, limit), {
    path,
  });
  const ranked = spread(found.candidates);
  const shown = choose(ranked, maxTokens - estimateTokens(assemble(path, found, ranked, []).text));
  // The frame grows a little with what is in it.
  for (; ; shown.pop()) {
    const brief = assemble(path, found, ranked, shown);
    if (shown.length === 0 || estimateTokens(brief.text) <= maxTokens) return brief;
  }
}

function findWeightiest(db: Db, state: IndexState, root: string, path: string, limit: number): Found {
  const standing = and(
    gt(entries.weight, 0),
    eq(sql`+${entries.status}`, "active"),
    sql`+under is null`,
    filterCondition({ path }),
  );
  const ids = db
    .select({ id: entries.id })
    .from(entries)
    .where(standing)
    .orderBy(desc(entries.weight), desc(entries.time))
    .limit(limit)
    .all()
    .map(({ id }) => id);
  const loaded = loadWithoutReview(db, state, ids);
  const candidates = rankCandidates(root, path, loaded);
  const listed = new Set(candidates.map(({ context_id }) => context_id));
  askForReview(
    db,
    ids.filter((_, at) => listed.has(loaded[at]?.context_id ?? "")),
  );
  const sum = sql<number>`total(${entries.decisions})`;
  const all = db.select({ sum }).from(entries).where(standing).get()?.sum ?? 0;
  const ended = loaded.flatMap(({ decisions }) => decisions).filter((one) => isElsewhere(one, path));
  return { candidates, total: all - ended.length, unread: state.unread };
}

/** Whether a decision is counted with its entry, and yet is not in force for the path. */
function isElsewhere(decision: FoundEntry["decisions"][number], path: string): boolean {
  const { status, files = [] } = decision;
  const isOfOthers = path !== "" && files.length > 0 && !listsAnyPath(files, [path]);
  return hasReason(decision) && (status !== "active" || isOfOthers);
}

function spread(ranked: readonly Candidate[]): Candidate[] {
  const before = new Map<string | undefined, number>();
  return ranked
    .map((candidate) => {
      const count = before.get(candidate.files[0]) ?? 0;
      before.set(candidate.files[0], count + 1);
      return candidate.isDeliberate ? candidate : { ...candidate, score: candidate.score - count * CROWDING };
    })
    .sort((a, b) => b.score - a.score);
}

/** The first that fit. One that was only picked out of an old commit and is in doubt is not worth the room. */
function choose(ranked: readonly Candidate[], room: number): Candidate[] {
  const cost = (candidate: Candidate): number => estimateTokens(`${decisionLines(candidate)}\n`);
  const doubted = ranked.filter(
    ({ needs_review, isDeliberate }) => needs_review && (isDeliberate || needs_review.kind === "rejected"),
  );
  const chosen = new Set<Candidate>();
  const areas = new Set<string>();
  let used = 0;
  const take = (candidates: readonly Candidate[], limit: number): void => {
    for (const candidate of candidates.filter((one) => !chosen.has(one))) {
      const hasHeading = candidate.needs_review || areas.has(candidate.area);
      const tokens = cost(candidate) + (hasHeading ? 0 : estimateTokens(areaHeading(candidate.area)) + 1);
      if (used + tokens > limit) return;
      used += tokens;
      chosen.add(candidate);
      if (!candidate.needs_review) areas.add(candidate.area);
    }
  };
  take(doubted, room * REVIEW_SHARE);
  take(
    ranked.filter(({ needs_review }) => !needs_review),
    room,
  );
  take(doubted, room);
  return [...chosen];
}

function assemble(path: string, found: Found, ranked: Candidate[], shown: Candidate[]): Brief {
  const plain = ({ score, isDeliberate, ...decision }: Candidate): BriefDecision => decision;
  const standing = shown.filter(({ needs_review }) => !needs_review);
  const chosen = new Set(shown);
  const rest = ranked.filter((candidate) => !chosen.has(candidate));
  const counts = new Map<string, number>();
  for (const { area, needs_review } of rest)
    if (area && area !== path && !needs_review) counts.set(area, (counts.get(area) ?? 0) + 1);
  const contents = {
    path,
    areas: [...new Set(standing.map(({ area }) => area))].map((area) => ({
      area,
      decisions: standing.filter((one) => one.area === area).map(plain),
    })),
    needs_review: shown.filter(({ needs_review }) => needs_review).map(plain),
    left_out: {
      decisions: Math.max(found.total - shown.length, rest.length),
      needs_review: rest.filter(({ needs_review }) => needs_review).length,
      areas: [...counts]
        .sort((a, b) => b[1] - a[1])
        .slice(0, MAX_MORE_AREAS)
        .map(([area]) => area),
    },
    ...(found.unread > 0 && { unread: found.unread }),
  };
  return { ...contents, text: briefForAgent(contents) };
}
