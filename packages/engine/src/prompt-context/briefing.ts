import type { Repo } from "@whytrail/git";
import { hasReason, projectRedactor } from "@whytrail/history";
import { REDACTED_MARK, type Redactor } from "@whytrail/redact";
import type { EntryQuery, FoundEntry } from "@whytrail/search";
import {
  type AnswerFrame,
  answerId,
  bearsOn,
  briefEntry,
  estimateTokens,
  itemsThatFit,
  renderAnswer,
  shortSha,
  topicQueries,
  usefulnessRank,
  wholeEntry,
} from "@whytrail/search/answer";
import { prefsText } from "./prefs.ts";

/** What every prompt of a run carries. Redacted, and safe to store as JSON. */
export interface Briefing {
  text: string;
  entries: { id: string; title: string; commit?: string | undefined }[];
}

export interface BriefingTopic {
  /** A name in backticks, such as `parseUrl`, also finds the entries that use exactly that name. */
  text: string;
  /** From the repository's root. */
  files?: readonly string[] | undefined;
  /** Puts past bugs first. They are included either way. */
  bugs?: boolean | undefined;
  /** An entry that the topic is about. It goes first and whole, whatever a search finds. */
  first?: FoundEntry | undefined;
}

const BUDGET = 2500;
const ENTRY_TOKENS = 320;
const MAX_FILES = 8;
const QUERY_LENGTH = 600;
const NO_REASON = 4;
/** A file with at most this many entries gets them all, whatever they are about. */
const FEW = 3;
const PER_CLAUSE = 2;
const BROAD_FILES = 10;
const MAX_NAMES = 30;
const QUOTED_NAME = /`([\w$]{4,80})`/g;
const LINE_OF_NAMES = /^(?:`[\w$]{4,80}` ?)+$/gm;
/** Only a name of several words is telling: `error` is in any entry. */
const COMPOUND = /[a-z\d][A-Z]|[a-z\d]_[a-z\d]/;
/** A readme or a changelog is touched by work on any subject, so sharing one ties nothing together. */
const DOCUMENT = /\.(?:md|mdx|rst|adoc|txt)$/i;
const LEAD =
  "Past decisions, rejected options and bugs that may bear on this. Cite an entry by its id when you rely on it or go against it.";
const UNAVAILABLE =
  "The repository's history was unavailable, so no past decisions are given. That does not mean that there are none.";

export async function gatherBriefing(
  repo: Repo | undefined,
  topic: BriefingTopic,
  given?: Redactor,
): Promise<Briefing> {
  if (!repo) return { text: "", entries: [] };
  const redactor = given ?? projectRedactor(repo);
  const prefs = await prefsText(repo.root, redactor);
  // In prose, a quotation is not required and a word after a dash is not excluded.
  const query = topic.text
    .replace(LINE_OF_NAMES, "")
    .replaceAll(REDACTED_MARK, "")
    .slice(0, QUERY_LENGTH)
    .replace(/["“”「」*]|(?<!\S)-+/g, " ")
    .trim();
  const found = await findBearing(repo, query, topic).catch(() => undefined);
  const isSubject = ({ context_id }: FoundEntry): boolean => context_id === topic.first?.context_id;
  const block = (entry: FoundEntry): string =>
    isSubject(entry) ? wholeEntry(entry) : briefEntry(entry, ENTRY_TOKENS, query);
  const entries = (found ?? (topic.first ? [topic.first] : [])).map((entry) => ({
    ...entry,
    ...redactor.value(wordsOf(entry)),
  }));
  const frame: AnswerFrame = {
    lead: LEAD,
    rest: (shown) =>
      shown < entries.length ? `Left out for lack of room: ${entries.length - shown} more.` : "",
  };
  const shown = itemsThatFit(
    frame,
    entries,
    BUDGET + estimateTokens(entries.filter(isSubject).map(block).join()),
    block,
  );
  const history = shown.length > 0 ? renderAnswer(frame, shown.map(block)) : "";
  return {
    text: [prefs, history, !found && UNAVAILABLE].filter(Boolean).join("\n\n"),
    entries: shown.map(({ context_id, summary, decisions, git }) => ({
      id: context_id,
      title: decisions.find(hasReason)?.title || summary,
      ...(git.commit_sha && { commit: shortSha(git.commit_sha) }),
    })),
  };
}

const wordsOf = ({ summary, decisions, bugs }: FoundEntry) => ({ summary, decisions, bugs });

/** The best of each search in turn, so that neither the topic nor one file takes all the room. */
async function findBearing(
  repo: Repo,
  prose: string,
  { text: wholeText, files = [], bugs, first }: BriefingTopic,
): Promise<FoundEntry[]> {
  // Loaded late, with SQLite: the command that starts a run never searches, nor does a resumed run.
  const { findEntries, narrowTo } = await import("@whytrail/search");
  // A file is searched for by its path. The words of that path are not what the topic is about.
  const [text, ...clauses] = topicQueries(files.reduce((rest, path) => rest.replaceAll(path, " "), prose));
  const search = async (query: EntryQuery, limit: number, meaning = true): Promise<FoundEntry[]> => {
    const { entries } = await findEntries(
      repo.root,
      { ...query, limit, plannedPath: true },
      { partial: true, meaning },
    );
    return entries
      .map((entry) => (query.path ? narrowTo(entry, files) : entry))
      .filter((entry) => usefulnessRank(entry) < NO_REASON);
  };
  const find = async (query: EntryQuery, most: number): Promise<FoundEntry[]> =>
    (await search(query, most * 4)).filter((entry) => bearsOn(query.text ?? "", entry)).slice(0, most);
  const lists: FoundEntry[][] = first ? [[first]] : [];
  if (text && bugs) lists.push(await find({ text, kind: "bugs" }, 5));
  if (text) lists.push(await find({ text, kind: "reasons" }, 8));
  for (const path of files.slice(0, MAX_FILES)) {
    const newest = await search({ path }, FEW * 10);
    if (newest.length <= FEW && !DOCUMENT.test(path))
      lists.push(newest.filter(({ changes }) => changes.files.length <= BROAD_FILES));
    if (text) lists.push(await find({ text, path }, FEW));
  }
  const quoted = [...wholeText.matchAll(QUOTED_NAME)].map(([, name = ""]) => name);
  const names = [...new Set(quoted.filter((name) => COMPOUND.test(name)))].slice(0, MAX_NAMES);
  if (names.length > 0)
    lists.push(mentioning(names, await search({ text: names.join(" ") }, FEW * MAX_NAMES, false)));
  // A search ranks these last, yet what was tried and given up is what a newcomer proposes.
  for (const status of text ? (["superseded", "reverted"] as const) : [])
    lists.push(await find({ text, status }, 1));
  for (const clause of clauses) lists.push(await find({ text: clause, kind: "reasons" }, PER_CLAUSE));
  const inTurn = lists
    .flatMap((list) => list.map((entry, rank) => ({ entry, rank })))
    .sort((a, b) => a.rank - b.rank);
  // The first copy of an entry stays, since a later one may be narrowed to some files.
  return inTurn
    .map(({ entry }) => entry)
    .filter(({ context_id }, at, all) => all.findIndex((one) => one.context_id === context_id) === at);
}

/** The entries whose stated reasons use one of these names. A name that many use singles out none. */
function mentioning(names: readonly string[], entries: readonly FoundEntry[]): FoundEntry[] {
  const worded = entries.map((entry) => {
    const stated = entry.decisions.filter(hasReason);
    const texts = [
      ...stated.flatMap(({ title, rationale }) => [title, rationale]),
      ...stated.flatMap((one) => one.rejected_alternatives.flatMap(({ option, reason }) => [option, reason])),
      ...entry.bugs.flatMap(({ root_cause, lesson }) => [root_cause, lesson]),
    ];
    return { entry, words: new Set(texts.join(" ").split(/[^\w$]+/)) };
  });
  const found = names
    .map((name) => worded.filter(({ words }) => words.has(name)))
    .filter(({ length }) => length <= FEW);
  return [...new Set(found.flat().map(({ entry }) => entry))].slice(0, FEW);
}

/** The entries of the briefing that a reply names, by the id that it was shown, the whole one, or its commit. */
export function citedEntries({ entries }: Briefing, text: string): Briefing["entries"] {
  return entries.filter(({ id, commit }) => {
    // A commit with several entries does not say which is meant.
    const isAlone = entries.filter((other) => other.commit === commit).length === 1;
    if (commit && isAlone && text.toLowerCase().includes(commit)) return true;
    const shown = answerId(id).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    // Another tool's id may be as plain as "12".
    const lead = shown.length < 8 ? "entry " : "";
    return new RegExp(`(?<![a-z\\d])${lead}${shown}(?![a-z\\d])`, "i").test(text);
  });
}
