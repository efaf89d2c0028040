// Works out which of a commit's lines belong to one of its decisions.
import type { QuotedFrom } from "@whytrail/history";
import { atomsIn, type CodeLine, isTelling } from "./atoms.ts";
import type { Region } from "./code.ts";
import type { Wording } from "./wording.ts";

/** A region of a deciding commit. `brought` and `dropped` leave out what only moved, and what tells nothing. */
export interface Edit extends Region {
  path: string;
  brought: CodeLine[];
  dropped: CodeLine[];
}

export interface Owned {
  edits: Edit[];
  core: CodeLine[];
}

/** A commit of up to this many lines and edits does one thing. */
const SMALL_COMMIT = { lines: 16, edits: 4 };
const MEDIUM_COMMIT_LINES = 40;
const SMALL_EDIT_LINES = 4;
const MAX_STATEMENT_LINES = 8;
/** When more lines than this fit a decision equally well, its words tell none of them apart. */
const MAX_CORE_LINES = 4;

export const linesOf = ({ brought, dropped }: Edit): CodeLine[] => [...brought, ...dropped];
const sizeOf = ({ brought, dropped }: Edit): number => Math.max(brought.length, dropped.length);
const indentOf = ({ code }: CodeLine): number => code.search(/\S/);

/** A line with those that are indented below it. Of a long block, only the line itself. */
function statementAt(lines: CodeLine[], first: CodeLine): CodeLine[] {
  const rest = lines.slice(lines.indexOf(first) + 1);
  const end = rest.findIndex((line) => indentOf(line) <= indentOf(first));
  const inner = end < 0 ? rest : rest.slice(0, end);
  return inner.length < MAX_STATEMENT_LINES ? [first, ...inner] : [first];
}

function narrowed(edit: Edit, starts: CodeLine[]): Edit {
  if (sizeOf(edit) <= SMALL_EDIT_LINES) return edit;
  const within = (all: CodeLine[], own: CodeLine[]): CodeLine[] => {
    const kept = new Set(starts.flatMap((line) => (all.includes(line) ? statementAt(all, line) : [])));
    return own.filter((line) => kept.has(line));
  };
  return {
    ...edit,
    brought: within(edit.added, edit.brought),
    dropped: edit.dropped.length <= SMALL_EDIT_LINES ? edit.dropped : within(edit.removed, edit.dropped),
  };
}

/** Whether a comment stands above or beside an added line. `texts` are the file's added lines, by their numbers. */
function hasComment({ number, code }: CodeLine, edit: Edit, texts: Map<number, string>): boolean {
  if (texts.get(number)?.trim() !== code.trim()) return true;
  return /\w/.test(texts.get(number - 1) ?? "") && !edit.added.some((one) => one.number === number - 1);
}

/** A comment's reason is about the statement that it stands above or beside, and ends where the next comment begins. */
export function ownedByComment(
  edits: Edit[],
  { path, line = 0 }: QuotedFrom,
  texts: Map<number, string>,
): Owned {
  const edit = edits.findLast((one) => one.path === path && one.at <= line && one.added.length > 0);
  const first = edit?.added.find(({ number }) => number >= line);
  if (!edit || !first) return { edits: [], core: [] };
  const own = narrowed(edit, [first]);
  const next = edit.added.find(
    (one) => one.number > first.number && indentOf(one) <= indentOf(first) && hasComment(one, edit, texts),
  );
  const below = own.brought.filter(({ number }) => number >= line && (!next || number < next.number));
  return { edits: [{ ...own, brought: below }], core: below.slice(0, 1) };
}

/** `isAlone`: no other decision of the commit could own these edits. */
export function ownedByWords(edits: Edit[], wording: Wording, isAlone: boolean): Owned {
  const scores = scoreLines(edits, wording);
  const scoreOf = (line: CodeLine): number => scores.get(line) ?? 0;
  const best = Math.max(0, ...scores.values());
  const size = edits.reduce((sum, edit) => sum + sizeOf(edit), 0);
  const top = (lines: CodeLine[]): CodeLine[] =>
    lines.filter((line) => best >= 2 && scoreOf(line) >= best * 0.75);
  const fitting = top(edits.flatMap(({ brought }) => brought));
  // The one line that puts a new piece of code to use switches all of it off when it goes.
  const hooks = edits.flatMap((edit) =>
    size <= MEDIUM_COMMIT_LINES && edit.added.length === 1 && edit.removed.length === 0
      ? edit.brought.filter((line) => scoreOf(line) >= 2)
      : [],
  );
  const core = [...(fitting.length <= MAX_CORE_LINES ? fitting : []), ...hooks];

  if (isAlone && size <= SMALL_COMMIT.lines && edits.length <= SMALL_COMMIT.edits) {
    const named = edits.filter((edit) =>
      linesOf(edit).some((line) => scoreOf(line) >= Math.max(best / 2, 1)),
    );
    if (best < 2) return { edits, core };
    const words = atomsIn(named.flatMap(linesOf));
    const isLinked = (edit: Edit): boolean =>
      [...atomsIn(linesOf(edit))].some((atom) => atom.length > 3 && isTelling(atom) && words.has(atom));
    return { edits: edits.filter((edit) => named.includes(edit) || isLinked(edit)), core };
  }
  if (isAlone && best < 2 && size <= MEDIUM_COMMIT_LINES && edits.length <= SMALL_COMMIT.edits)
    return { edits, core };
  // The larger the commit, the more of its lines share a word with the decision by chance.
  if (best < (size <= 60 ? 2 : size <= 200 ? 3 : 5)) return { edits: [], core: [] };
  const owned = edits.flatMap((edit) => {
    const starts = [...top(linesOf(edit)), ...hooks.filter((line) => edit.brought.includes(line))];
    return starts.length > 0 ? narrowed(edit, starts) : [];
  });
  return { edits: owned, core };
}

/** A word that many of the commit's lines have counts for less. */
function scoreLines(edits: Edit[], wording: Wording): Map<CodeLine, number> {
  const shared = edits.flatMap(linesOf).map((line) => [line, wording.shared(line.atoms)] as const);
  const counts = new Map<string, number>();
  for (const [, words] of shared)
    for (const word of words.keys()) counts.set(word, (counts.get(word) ?? 0) + 1);
  return new Map(
    shared.map(([line, words]) => {
      let score = 0;
      for (const [word, worth] of words) score += worth * Math.min(1, 5 / (counts.get(word) as number));
      return [line, score];
    }),
  );
}
