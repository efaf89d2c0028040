import { type ContextEntry, type Decision, decisionKey, isStated, splitRef } from "@whytrail/history";
import type { replaced } from "../../db/schema.ts";
import { aimAt } from "./aim.ts";
import type { EntryLink, ResolvedStatuses } from "./statuses.ts";

export type ReplacedRow = typeof replaced.$inferSelect;

/** A `supersedes` that replaces some of its target's decisions. */
export interface DecisionClaim extends EntryLink {
  keys: string[];
  successorKey: string | null;
}

/** Undefined when the claim replaces its target whole: it is an older entry's, or the target has no decision. */
export function readClaim(
  link: EntryLink,
  ref: string,
  source: ContextEntry,
  target: ContextEntry,
): DecisionClaim | undefined {
  const { key } = splitRef(ref);
  if (!key && !source.supersedes_decisions) return undefined;
  const isOwn = link.entry === link.target;
  const stated = source.decisions.filter((one) => isStated(one) && !(isOwn && decisionKey(one) === key));
  const successors =
    [
      stated.filter(({ supersedes }) => supersedes?.includes(ref)),
      stated.filter((one) => !one.supersedes && one.source === "message"),
    ].find(({ length }) => length > 0) ?? (isOwn ? [] : stated);
  const said = successors.length > 0 ? successors : [{ ...NO_WORDS, title: source.summary }];
  const candidates = target.decisions.filter((one) => !successors.includes(one));
  const aimed = key ? withKey(candidates, key, said) : aimAt(candidates, said);
  if (aimed.length === 0 && !key && !isOwn) return undefined;
  const [only, another] = successors;
  return { ...link, keys: aimed.map(decisionKey), successorKey: only && !another ? decisionKey(only) : null };
}

const NO_WORDS = {
  rationale: "",
  tradeoffs: [],
  assumptions: [],
  rejected_alternatives: [],
  side_effects: [],
};

function withKey(decisions: Decision[], key: string, successors: Decision[]): Decision[] {
  const exact = decisions.filter((one) => decisionKey(one) === key);
  if (exact.length > 0) return exact;
  // An amend reads the message and the comments again, so a decision from those may have a new title.
  const reread = aimAt(
    decisions.filter(({ source }) => source === "message" || source === "comment"),
    successors,
  );
  return reread.length === 1 ? reread : [];
}

/**
 * Applies the claims, newest first, and returns a row for each replaced or retired decision. An entry of which nothing is left
 * becomes superseded in `resolved`, which also gains the links.
 */
export function replaceDecisions(
  claims: readonly DecisionClaim[],
  retired: readonly { target: number; key: string }[],
  resolved: ResolvedStatuses,
  read: (id: number) => ContextEntry,
): ReplacedRow[] {
  const { statuses, under, links } = resolved;
  const top = (id: number): number => under.get(id) ?? id;
  const parts = new Map<number, number[]>();
  for (const [part, squash] of under) parts.set(squash, [...(parts.get(squash) ?? []), part]);
  const rows = new Map<string, ReplacedRow>();
  const gone = new Set<string>();
  // A squash repeats its parts' decisions, and the copies share one fate.
  const mark = (entries: number[], key: string, cause: Omit<ReplacedRow, "entry" | "key">): number[] => {
    const holders = entries.filter((id) => read(id).decisions.some((one) => decisionKey(one) === key));
    for (const entry of holders) {
      rows.set(`${entry} ${key} ${cause.successor} ${cause.successorKey}`, { entry, key, ...cause });
      gone.add(`${entry} ${key}`);
    }
    return holders;
  };
  for (const [part, squash] of under) {
    const status = statuses.get(part);
    if (!status || statuses.has(squash)) continue;
    const by = links.find(({ kind, target }) => kind !== "squashes" && target === part)?.entry;
    const cause = { status, successor: by ?? null, successorKey: null };
    for (const decision of read(part).decisions) mark([squash], decisionKey(decision), cause);
  }
  const touched = new Set<number>();
  const applied = new Set<string>();
  for (const { entry, target, keys, successorKey } of claims) {
    if (statuses.get(entry) === "reverted") continue;
    const [successor, squash] = [top(entry), top(target)];
    for (const key of keys) {
      const [from, to] = [`${successor} ${successorKey}`, `${squash} ${key}`];
      if (from === to || applied.has(`${to} ${from}`)) continue;
      applied.add(`${from} ${to}`);
      const cause = { status: "superseded", successor, successorKey } as const;
      for (const holder of mark([squash, ...(parts.get(squash) ?? [])], key, cause)) {
        touched.add(holder);
        const isNew = !applied.has(`${successor}>${holder}`);
        applied.add(`${successor}>${holder}`);
        if (isNew && successor !== squash)
          links.push({ entry: successor, kind: "supersedes", target: holder });
      }
    }
  }
  for (const { target, key } of retired.filter((one) => !gone.has(`${one.target} ${one.key}`))) {
    const cause = { status: "retired", successor: null, successorKey: null } as const;
    for (const holder of mark([top(target), ...(parts.get(top(target)) ?? [])], key, cause))
      touched.add(holder);
  }
  for (const id of touched) {
    const { decisions, bugs } = read(id);
    const stands = decisions.some((one) => isStated(one) && !gone.has(`${id} ${decisionKey(one)}`));
    if (!stands && bugs.length === 0 && !statuses.has(id)) statuses.set(id, "superseded");
  }
  return [...rows.values()];
}
