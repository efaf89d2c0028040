// Decisions are held against HEAD only when an answer shows them, so indexing pays nothing for it.
import type { Db } from "../db/open.ts";

const asked = new WeakMap<Db, Set<number> | "all">();

/** Says that an answer rests on these entries' doubts. If some are not judged yet, they are, and it is made again. */
export function askForReview(db: Db, ids: readonly number[] | "all"): void {
  const before = asked.get(db) ?? new Set<number>();
  if (ids === "all" || before === "all") return void asked.set(db, "all");
  for (const id of ids) before.add(id);
  asked.set(db, before);
}

/** The rows that were asked for since the last call, and have not been held against `tip`. */
export function takeDue(db: Db, tip: string): number[] {
  const ids = asked.get(db);
  asked.delete(db);
  if (!ids || !tip) return [];
  const among =
    "and entries.id in (select coalesce(under, id) from entries where id in (select value from json_each(@ids)))";
  // Nothing can have changed what HEAD itself decided, nor go against a decision without lines or rejected options.
  return db.$client
    .prepare<[{ tip: string; ids: string }], number>(`select entries.id from entries
      where decisions > 0 and +status = 'active' and +under is null and (+sha is not null or standalone)
        ${ids === "all" ? "" : among}
        and not exists (select 1 from judged where entry = entries.id and tip = @tip)
        and (+sha is not @tip or exists (select 1 from doubts where entry = entries.id))
        and (origin != 'git-log' or (select instr(json, '"lines":') or instr(json, '"option":') from versions where id = version))`)
    .pluck()
    .all({ tip, ids: ids === "all" ? "" : JSON.stringify([...ids]) });
}
