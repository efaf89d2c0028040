import { count, desc } from "drizzle-orm";
import type { Db } from "../db/open.ts";
import { entries } from "../db/schema.ts";
import type { IndexState } from "../db/state.ts";
import type { Meaning } from "../meaning/types.ts";
import { followTrail } from "../standing/trail.ts";
import type { EntryPage, EntryQuery } from "../types.ts";
import { loadEntries } from "./load.ts";
import { listUnreadable } from "./overview.ts";
import { quoteAnswer } from "./quote-answer.ts";
import { type IdPage, type PageWindow, rankEntries } from "./rank.ts";
import { type Selection, selectEntries, shownCondition } from "./select.ts";

export function findPage(db: Db, state: IndexState, query: EntryQuery, meaning?: Meaning): EntryPage {
  const selection = selectEntries(db, query);
  const window = {
    limit: clampCount(query.limit) ?? -1,
    offset: clampCount(query.offset) ?? 0,
    unfolded: query.unfolded ?? false,
  };
  const { match, filter } = selection;
  const ranked = match && rankEntries(db, match, filter, window, meaning);
  const { ids, total } = ranked ?? listNewest(db, selection, window);
  const found = loadEntries(db, state, ids);
  if (query.text?.trim()) {
    for (const [at, entry] of found.entries())
      entry.match = (ranked?.isStrong[at] ?? true) ? "strong" : "weak";
  }
  const [first] = found;
  const leads = match?.isQuestion && window.offset === 0 && first && ranked?.isClear;
  const answer = leads && quoteAnswer(first, match, ranked.queryHits);
  return {
    entries: found,
    total,
    answered: ranked?.answered ?? total > 0,
    ...(answer && {
      answer: { ...answer, trail: followTrail(db, state, { entry: first, decision: answer.decision }) },
    }),
    capturing: state.capturing,
    unreadable: listUnreadable(db),
    ...(state.unread > 0 && { unread: state.unread }),
    ...(match && match.corrections.length > 0 && { corrections: match.corrections }),
  };
}

function clampCount(value: number | undefined): number | undefined {
  return value === undefined || !Number.isFinite(value)
    ? undefined
    : Math.min(Math.max(Math.trunc(value), 0), 2 ** 31);
}

function listNewest(db: Db, selection: Selection, { limit, offset, unfolded }: PageWindow): IdPage {
  const shown = shownCondition(db, selection, unfolded);
  const rows = db
    .select({ id: entries.id })
    .from(entries)
    .where(shown)
    .orderBy(desc(entries.time), desc(entries.seq), desc(entries.id))
    .limit(limit < 0 ? Number.MAX_SAFE_INTEGER : limit)
    .offset(offset)
    .all();
  const total = db.select({ total: count() }).from(entries).where(shown).get()?.total ?? 0;
  return { ids: rows.map(({ id }) => id), total };
}
