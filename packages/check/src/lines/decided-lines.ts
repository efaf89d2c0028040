import { mentions } from "@whytrail/extract";
import type { FileChange } from "@whytrail/git";
import { type ContextEntry, type Decision, hasReason } from "@whytrail/history";
import {
  atomId,
  atomsIn,
  type CodeLine,
  isHigher,
  isMajorTag,
  isNumber,
  isTelling,
  lineId,
} from "./atoms.ts";
import {
  isImport,
  isManifest,
  mayHoldDecidedLines,
  packageOn,
  type Region,
  regionsOf,
  textsOf,
} from "./code.ts";
import { blockCommentKey, keysOfLine, packageKey } from "./keys.ts";
import { type Edit, linesOf, type Owned, ownedByComment, ownedByWords } from "./ownership.ts";
import type { DecidedEdit, DecidedLines } from "./types.ts";
import { Wording } from "./wording.ts";

type Entry = Pick<ContextEntry, "summary" | "decisions" | "changes" | "reverts">;

/** A larger diff is not read: no sentence is about a particular line of it. */
const MAX_DIFF_LINES = 1500;
const MAX_EDITS = 8;
const MAX_LINES_OF_EDIT = 12;
const MAX_OLD_ATOMS = 40;

/**
 * The lines that a decision owns, from its commit's diff without context lines. Undefined when it owns none that are
 * worth guarding.
 */
export function decidedLines(
  decision: Decision,
  entry: Entry,
  files: FileChange[],
): DecidedLines | undefined {
  if (!hasReason(decision)) return undefined;
  const quote = decision.quoted_from;
  // It explains the test, and shares words with the tested code whatever it says.
  if (quote?.place === "test") return undefined;
  const isComment = quote?.place === "comment" || quote?.place === "docstring";
  const reverts = isComment ? 0 : revertDepth(entry);
  if (reverts > 0 && reverts % 2 === 0) return undefined;

  // The entry's paths are redacted, so a path that it lists may be stored.
  const code = files.filter((file) => entry.changes.files.includes(file.path) && mayHoldDecidedLines(file));
  const named = isComment ? [quote.path] : quote ? [] : (decision.files ?? []);
  const own = named.length > 0 ? code.filter(({ path }) => named.some((one) => covers(one, path))) : code;
  const size = own.reduce((sum, { hunks }) => hunks.reduce((all, { lines }) => all + lines.length, sum), 0);
  if (size === 0 || size > MAX_DIFF_LINES) return undefined;
  const wording = new Wording(decision);
  if (wording.isAboutTypes) return undefined;

  const edits = editsOf(own);
  const rivals = entry.decisions.filter(
    (other) =>
      other.title !== decision.title &&
      hasReason(other) &&
      // A message mostly says again what a note says, so it takes no lines from the note.
      (other.source === decision.source || other.source === "note") &&
      !other.quoted_from &&
      (other.files?.length
        ? own.some(({ path }) => other.files?.some((one) => covers(one, path)))
        : named.length === 0),
  );
  const owned: Owned = isComment
    ? ownedByComment(edits, quote, addedTexts(own))
    : reverts > 0
      ? { edits, core: [] }
      : ownedByWords(edits, wording, rivals.length === 0);
  const lines = toStored(owned);
  return lines && reverts > 0 ? { ...lines, revert: true } : lines;
}

const addedTexts = (files: FileChange[]): Map<number, string> =>
  new Map(
    files
      .flatMap(({ hunks }) => hunks)
      .flatMap((hunk) => textsOf(hunk, "added").map((text, at) => [hunk.newStart + at, text] as const)),
  );

const covers = (named: string, path: string): boolean =>
  named === path ||
  path.startsWith(named.includes("*") ? (named.split("*", 1)[0] as string) : named.replace(/\/?$/, "/"));

/** 1 for a revert, 2 for a revert of a revert, and so on. */
function revertDepth({ summary, reverts }: Entry): number {
  if (!mentions("revert|reappl|reland", summary)) return reverts?.length ? 1 : 0;
  const lead =
    /^(?:\w+(?:\([^()]*\))?: )??(?:\W*(?:revert(?:s|ed)?|reappl(?:y|ied)|reland)\b(?:\([^()]*\))?)+/i.exec(
      summary.slice(0, 200),
    );
  const words = lead?.[0].match(/revert|reappl|reland/gi) ?? [];
  return (
    words.reduce((depth, word) => depth + (/revert/i.test(word) ? 1 : 2), 0) || (reverts?.length ? 1 : 0)
  );
}

/** A region, with each line's atoms as one text, by which lines are compared. */
interface SpelledRegion extends Region {
  addedAtoms: string[];
  removedAtoms: string[];
}

/** The decisions of one commit share its files. */
const regionsByFile = new WeakMap<FileChange, SpelledRegion[]>();

function spelledRegions(file: FileChange): SpelledRegion[] {
  const spell = ({ atoms }: CodeLine): string => atoms.join(" ");
  const regions =
    regionsByFile.get(file) ??
    regionsOf(file).map(({ at, added, removed }) => ({
      at,
      added,
      removed,
      addedAtoms: added.map(spell),
      removedAtoms: removed.map(spell),
    }));
  regionsByFile.set(file, regions);
  return regions;
}

function editsOf(files: FileChange[]): Edit[] {
  const [allAdded, allRemoved] = [new Set<string>(), new Set<string>()];
  for (const file of files) {
    for (const { addedAtoms, removedAtoms } of spelledRegions(file)) {
      for (const text of addedAtoms) allAdded.add(text);
      for (const text of removedAtoms) allRemoved.add(text);
    }
  }
  const edits: Edit[] = [];
  for (const file of files) {
    const { path } = file;
    const changed = (lines: CodeLine[], texts: string[], otherSide: Set<string>): CodeLine[] =>
      lines.filter(
        (line, at) =>
          !otherSide.has(texts[at] as string) && line.atoms.some(isTelling) && !isImport(path, line),
      );
    for (const { at, added, removed, addedAtoms, removedAtoms } of spelledRegions(file)) {
      if (added.length > 0 && removed.length > 0 && addedAtoms.join(" ") === removedAtoms.join(" ")) continue;
      const brought = changed(added, addedAtoms, allRemoved);
      const dropped = changed(removed, removedAtoms, allAdded);
      if (brought.length + dropped.length > 0) edits.push({ path, at, added, removed, brought, dropped });
    }
  }
  return edits;
}

/** The `count` largest, in their order. */
function largest<T>(items: T[], count: number, size: (item: T) => number): T[] {
  const kept = new Set(items.toSorted((a, b) => size(b) - size(a)).slice(0, count));
  return items.filter((item) => kept.has(item));
}

function toStored({ edits, core }: Owned): DecidedLines | undefined {
  const keys = new Set<string>();
  const weight = (line: CodeLine): number => line.atoms.length + (core.includes(line) ? 1000 : 0);
  const total = (edit: Edit): number => linesOf(edit).reduce((sum, line) => sum + weight(line), 0);
  const stored = largest(edits.filter(total), MAX_EDITS, total).map((edit): DecidedEdit => {
    const { path } = edit;
    const [brought, dropped] = [edit.brought, edit.dropped].map((lines) =>
      largest(lines, MAX_LINES_OF_EDIT, weight),
    ) as [CodeLine[], CodeLine[]];
    const remaining = isManifest(path) ? edit.added.map(packageOn) : [];
    const packages = isManifest(path)
      ? dropped.flatMap((line) => packageOn(line) ?? []).filter((name) => !remaining.includes(name))
      : [];
    const commentKey = blockCommentKey(path);
    for (const line of brought) for (const key of [...keysOfLine("-", path, line), commentKey]) keys.add(key);
    for (const line of dropped) for (const key of keysOfLine("+", path, line)) keys.add(key);
    for (const name of packages) keys.add(packageKey(path, name));
    const was = [...atomsIn([...dropped, ...edit.removed])]
      .filter(isTelling)
      .slice(0, MAX_OLD_ATOMS)
      .map(atomId);
    const rose = direction(edit);
    return {
      path,
      at: brought[0]?.number ?? edit.at,
      brought: idsOf(brought),
      dropped: idsOf(dropped),
      ...(was.length > 0 && brought.length > 0 && { was }),
      ...(rose !== undefined && { rose }),
      ...(packages.length > 0 && { packages: packages.map(atomId) }),
    };
  });
  return stored.length > 0 ? { edits: stored, core: idsOf(core), keys: [...keys] } : undefined;
}

const idsOf = (lines: CodeLine[]): string[] => [...new Set(lines.map(({ atoms }) => lineId(atoms)))];

function direction({ brought, dropped }: Edit): boolean | undefined {
  const [now, before] = [atomsIn(brought), atomsIn(dropped)];
  const isAmount = (atom: string): boolean => isNumber(atom) || isMajorTag(atom);
  const to = [...now].find((atom) => isAmount(atom) && !before.has(atom));
  const from = [...before].find((atom) => isAmount(atom) && !now.has(atom));
  // A commit's hash may begin with a digit, and is no amount.
  return to && from && !/^[\da-f]{20,}$/.test(from) ? isHigher(to, from) : undefined;
}
