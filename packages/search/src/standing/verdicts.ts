import { addVerdict, storeSuperseded, undoVerdicts } from "@whytrail/capture";
import type { Repo } from "@whytrail/git";
import { isStated, readVerdicts, splitRef, type Verdict } from "@whytrail/history";
import { printable, UserError } from "@whytrail/system";
import { excerpt } from "@whytrail/system/wording";
import { shortRef } from "../answer/names.ts";
import { updateSearchIndex } from "../entries.ts";
import { loadEntries } from "../query/load.ts";
import { referenceFinder } from "../query/references.ts";
import type { FoundDecision, FoundEntry } from "../types.ts";
import { withIndex } from "../with-index.ts";
import { type DoubtRow, doubtFinder } from "./doubts.ts";

const LONGEST_TITLE = 100;

export interface NamedDecision {
  entry: FoundEntry;
  decision: FoundDecision;
  /** The committed conflicts that nobody has settled, each with its fingerprint. */
  doubts: (Pick<DoubtRow, "path" | "line"> & { print: string })[];
  /** Those in force about it, or about its copy in a squash. */
  verdicts: Verdict[];
}

export interface Ruling {
  decision: FoundDecision;
  /** Those that were given or taken back. Empty when there was nothing to do. */
  verdicts: Verdict[];
}

/** The decision that a ref names. An entry's id or a commit will do when it has only one. */
export async function findDecision(repo: Repo, ref: string): Promise<NamedDecision> {
  const { inForce } = readVerdicts(repo);
  const found = await withIndex(repo.root, { partial: true }, (db, state) => {
    const find = referenceFinder(db);
    const [id, other] = find(ref);
    if (id === undefined || other !== undefined) return undefined;
    const top = db.$client
      .prepare<[number], number>("select coalesce(under, id) from entries where id = ?")
      .pluck();
    const isOwn = ({ decision }: Verdict): boolean =>
      find(decision).some((one) => top.get(one) === top.get(id));
    return {
      entry: loadEntries(db, state, [id])[0],
      doubts: doubtFinder(db)(id),
      own: inForce.filter(isOwn),
    };
  });
  if (!found?.entry)
    throw new UserError(
      printable(
        `"${excerpt(ref, LONGEST_TITLE)}" names no decision, or several. \`whytrail brief\` shows their refs.`,
      ),
    );
  const decision = pick(found.entry, ref);
  const { key } = splitRef(decision.id);
  return {
    entry: found.entry,
    decision,
    doubts: found.doubts
      .filter((doubt) => doubt.key === key)
      .map(({ path, line, prints }) => ({ path, line, print: JSON.parse(prints)[0] })),
    verdicts: found.own.filter((verdict) => splitRef(verdict.decision).key === key),
  };
}

function pick({ decisions }: FoundEntry, ref: string): FoundDecision {
  const { key } = splitRef(ref);
  const stated = decisions.filter(isStated);
  const [only, another] = key ? decisions.filter(({ id }) => id.endsWith(`.${key}`)) : stated;
  if (only && (key || !another)) return only;
  const choices = stated
    .map(({ id, title }) => `\n  ${shortRef(id)}  ${excerpt(title, LONGEST_TITLE)}`)
    .join("");
  const problem = another ? "several decisions" : key ? `no decision ${key}` : "no decision";
  throw new UserError(printable(`That entry has ${problem}.${choices && ` Give the ref of one:${choices}`}`));
}

/** Says that a decision still holds, in spite of what speaks against it now. A new conflict raises it again. */
export async function confirmDecision(repo: Repo, ref: string, reason?: string): Promise<Ruling> {
  const named = await findDecision(repo, ref);
  const { decision, doubts } = named;
  if (decision.status !== "active") {
    const undo =
      decision.status === "retired"
        ? ` \`whytrail retire --undo ${shortRef(decision.id)}\` brings it back.`
        : "";
    throw new UserError(printable(`That decision is ${decision.status}, so it cannot be confirmed.${undo}`));
  }
  if (doubts.length === 0) return { decision, verdicts: [] };
  return rule(repo, named, { verdict: "confirmed", covers: doubts.map(({ print }) => print), reason });
}

/** Ends a decision without putting another in its place. */
export async function retireDecision(repo: Repo, ref: string, reason?: string): Promise<Ruling> {
  const named = await findDecision(repo, ref);
  if (named.decision.status !== "active") return { decision: named.decision, verdicts: [] };
  // The id of an entry that is only read from git would change with a rebase.
  await storeSuperseded(repo, named.entry);
  return rule(repo, named, { verdict: "retired", covers: [], reason });
}

/** Takes back a decision's verdicts of one kind. With `path`, only the dismissals in that file. */
export async function takeBackVerdicts(
  repo: Repo,
  ref: string,
  kind: Verdict["verdict"],
  path?: string,
): Promise<Ruling> {
  const { decision, verdicts: all } = await findDecision(repo, ref);
  const verdicts = all.filter((one) => one.verdict === kind && (path === undefined || one.path === path));
  await undoVerdicts(repo, verdicts);
  await refresh(repo);
  return { decision, verdicts };
}

async function rule(
  repo: Repo,
  { decision }: NamedDecision,
  ruling: Pick<Verdict, "verdict" | "covers" | "reason">,
): Promise<Ruling> {
  const verdict = await addVerdict(repo, { ...ruling, decision: decision.id });
  await refresh(repo);
  return { decision, verdicts: [verdict] };
}

const refresh = (repo: Repo): Promise<void> => updateSearchIndex(repo.root, { partial: true, quick: true });
