import { existsSync, lstatSync } from "node:fs";
import { join, posix } from "node:path";
import { type Decision, hasReason, maybeSparse } from "@whytrail/history";
import { readIfPresent } from "@whytrail/system";
import { lettersAndDigits } from "@whytrail/system/wording";
import { cleanPath } from "../build/entries/entry-text.ts";
import type { FoundEntry } from "../types.ts";
import { isFromComment, listsAnyPath } from "../why/relevance.ts";
import type { BriefDecision } from "./types.ts";
import { DELIBERATE, decisionWeight } from "./weight.ts";

export interface Candidate extends BriefDecision {
  score: number;
  isDeliberate: boolean;
}

const MAX_FILES = 3;
/** An area lies at most this many folders below the one that was asked about. */
const AREA_DEPTH = 2;
const MAX_SOURCE_BYTES = 512 * 1024;
const YEAR_MS = 365 * 24 * 3600 * 1000;

/** Files that come along with a change, and are seldom what it is about. */
const BESIDE_THE_POINT =
  /(^|\/)(docs?|tests?|__tests__|spec|examples?|benchmarks?|\.context)\/|\.(md|rst|txt|lock)$|[._](test|spec)\.\w+$|(^|\/)(changes|changelog|history|authors)$|-lock\.\w+$|(^|\/)(\.|licen[cs]e)/i;

/** Titles of housekeeping, whose reasons seldom outlive the day. */
const CHORE =
  /^(?:updat\w+|bump|add(?:ed)? tests?|simplif\w+|clean\w*|tidy|rename|move|remove|deps)\b|\b(?:tests?|testing|typos?|lint\w*)\b/i;
/** The reason of a commit with more files is seldom about the ones that were asked for. */
const BROAD = 10;

/** Words by which a text gives a rule or a cause, rather than tells what was done. */
const ARGUES =
  /\b(because|since|otherwise|so that|must|never|cannot|can't|don't|do not|avoids?|prevents?|breaks?|would|secur\w+|unsafe|vulnerab\w+|compatib\w+)\b|因为|避免|否则|必须/i;

/** The decisions of these entries that are in force and about the path, each once, the most important first. */
export function rankCandidates(root: string, path: string, entries: readonly FoundEntry[]): Candidate[] {
  const checkout = new Checkout(root);
  const time = ({ created_at }: FoundEntry): number => Date.parse(created_at) || 0;
  // Ages count from the newest entry, so that the brief of a quiet project does not change.
  const newest = Math.max(0, ...entries.map(time));
  const all = entries.flatMap((entry) =>
    entry.decisions.flatMap((decision): Candidate[] => {
      if (decision.status !== "active" || !hasReason(decision)) return [];
      const listed = (decision.files?.length ? decision.files : entry.changes.files).map(cleanPath);
      const within = path ? listed.filter((file) => listsAnyPath([file], [path])) : listed;
      if (path && within.length === 0) return [];
      const weight = decisionWeight(decision);
      const isDeliberate = weight >= DELIBERATE;
      if (!isDeliberate && isTrivia(decision)) return [];
      const present = within.filter((file) => checkout.has(file));
      const isInCode = (file: string): boolean => !BESIDE_THE_POINT.test(file);
      const about = within.some(isInCode) ? present.filter(isInCode) : present;
      if (!isDeliberate && (about.length === 0 || !checkout.stillSays(decision))) return [];
      const isAside = !about.some(isInCode);
      const age = (newest - time(entry)) / YEAR_MS;
      const area = areaOf(path, about, checkout);
      const isInArea = (file: string): number => Number(file.startsWith(`${area}/`));
      const { id, title, rationale, rejected_alternatives, source, quoted_from, conversation, needs_review } =
        decision;
      return [
        {
          id,
          context_id: entry.context_id,
          commit: entry.git.commit_sha,
          created_at: entry.created_at,
          title,
          rationale,
          rejected_alternatives,
          source,
          ...(quoted_from && { quoted_from }),
          ...(conversation && { conversation }),
          area,
          files: about.toSorted((a, b) => isInArea(b) - isInArea(a)).slice(0, MAX_FILES),
          ...(needs_review && { needs_review }),
          isDeliberate,
          score: isDeliberate
            ? 10 * weight - Math.min(age, 5)
            : weight + merit(decision, isAside, listed.length) - age / 5,
        },
      ];
    }),
  );
  return withoutRepeats(all.sort((a, b) => b.score - a.score));
}

/** "Use https instead of http" with no word of why, or housekeeping that argues nothing. */
function isTrivia({ title, rationale, rejected_alternatives: rejected }: Decision): boolean {
  const why = [rationale, ...rejected.map(({ reason }) => reason)].join(" ").trim();
  return !why || (CHORE.test(title) && !ARGUES.test(why));
}

function merit(decision: Decision, isAside: boolean, files: number): number {
  const { title, rationale } = decision;
  // A comment that is still in the code has been kept by all who came since.
  const isKept = decision.quoted_from?.place === "comment";
  const isWeak = CHORE.test(title) || files > BROAD;
  const isThin = lettersAndDigits(rationale).length < 20;
  return (
    (ARGUES.test(`${title} ${rationale}`) ? 1.5 : 0) +
    Number(isKept) -
    (isWeak ? 2 : 0) -
    (isThin ? 1 : 0) -
    (isAside ? 3 : 0)
  );
}

/** A backport repeats its commit, and a message, a changelog and a comment often tell of one change. */
function withoutRepeats(ranked: readonly Candidate[]): Candidate[] {
  const told = new Set<string>();
  return ranked.filter(({ title, rationale, rejected_alternatives, context_id, isDeliberate }) => {
    const options = rejected_alternatives.map(({ option }) => option).join();
    const marks = isDeliberate
      ? [lettersAndDigits(title + rationale + options)]
      : [lettersAndDigits(title), lettersAndDigits(rationale), context_id].filter(Boolean);
    const isNew = !marks.some((mark) => told.has(mark));
    for (const mark of [...marks, context_id, lettersAndDigits(title)]) told.add(mark);
    return isNew;
  });
}

/** The folder that has most of the files. */
function areaOf(path: string, files: readonly string[], checkout: Checkout): string {
  const depth = (path ? path.split("/").length : 0) + AREA_DEPTH;
  const counts = new Map<string, number>();
  for (const file of files) {
    const folder = checkout.isFolder(file) ? file : posix.dirname(file.replace(/\*.*/s, "*"));
    const area = folder === "." ? "" : folder.split("/").slice(0, depth).join("/");
    counts.set(area, (counts.get(area) ?? 0) + 1);
  }
  // A manifest at the root comes along with changes of every area.
  if (counts.size > 1) counts.delete("");
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? (checkout.isFolder(path) ? path : "");
}

/** What the files on disk say of a decision that was only picked out of old commits. */
class Checkout {
  readonly #root: string;
  readonly #isSparse: boolean;
  readonly #texts = new Map<string, string>();

  constructor(root: string) {
    this.#root = root;
    this.#isSparse = maybeSparse(root);
  }

  has(path: string): boolean {
    return this.#isSparse || path.includes("*") || existsSync(join(this.#root, path));
  }

  isFolder(path: string): boolean {
    return this.#stats(path)?.isDirectory() ?? false;
  }

  /** False for a quoted comment that has since been deleted or reworded. */
  stillSays(decision: Decision): boolean {
    const path = decision.quoted_from?.path;
    if (!path || !isFromComment(decision)) return true;
    const stats = this.#stats(path);
    if (!stats?.isFile() || stats.size > MAX_SOURCE_BYTES) return this.has(path);
    const text = this.#texts.get(path) ?? lettersAndDigits(String(readIfPresent(join(this.#root, path))));
    this.#texts.set(path, text);
    return text.includes(lettersAndDigits(decision.rationale.split("[REDACTED]", 1)[0] ?? "").slice(0, 40));
  }

  #stats(path: string): ReturnType<typeof lstatSync> {
    const isInside = !path.split(/[\\/]/).includes("..") && existsSync(join(this.#root, path));
    return isInside ? lstatSync(join(this.#root, path)) : undefined;
  }
}
