import type { ConversationEvent, Edit } from "@whytrail/coding-agents";
import { type ChangedFile, ChangedLines } from "./changed-lines.ts";
import { type Piece, splitIntoPieces } from "./pieces.ts";

/** The part of a conversation that made a commit. */
export interface Stretch {
  /** In order, with the plan that led to it. */
  events: ConversationEvent[];
  /** The commit's files that it is known to have edited. */
  files: string[];
  /** A key for each changed line of the commit that it wrote. They hold the lines' text, so store none. */
  lines: string[];
  /** Whether other work came before it among the events, so that reading further back would not lengthen it. */
  isWhole: boolean;
}

/** Fewer shared lines than this must be at least half of the edits, or of the commit's changes to those files. */
const CONVINCING_LINES = 3;

const withSlashes = (path: string): string => path.replaceAll("\\", "/").normalize();

/**
 * Whether a conversation made a commit, and which part of it did, judged by its edits alone. Only edits under `root`
 * count: give every worktree's folder, or undefined for any folder.
 */
export function stretchOfCommit(
  events: readonly ConversationEvent[],
  { files }: { files: readonly ChangedFile[] },
  root: string | readonly string[] | undefined,
): Stretch | undefined {
  const roots =
    root === undefined ? [""] : [root].flat().map((each) => withSlashes(each).replace(/\/?$/, "/"));
  const located = locateEdits(events, files, roots);
  if (located.size === 0) return undefined;
  // Plans and scratch files lie outside the checkout, and writing one is no piece of work.
  const checkouts = [...new Set([...located.values()].map(({ checkout }) => checkout))];
  const pieces = splitIntoPieces(events, ({ path }) =>
    checkouts.some((each) => withSlashes(path).startsWith(each)),
  );
  const [lines, edited, own] = [new Set<string>(), new Set<string>(), [] as Piece[]];
  // A line that was written twice belongs to its last writing.
  for (const piece of pieces.toReversed()) {
    const found = linesOfPiece(piece, located, lines);
    if (found.size > 0) own.unshift(piece);
    for (const [line, path] of found) {
      lines.add(line);
      edited.add(path);
    }
  }
  if (!own[0]) return undefined;
  const first = pieces.indexOf(own[0]);
  const start = pieces.findLastIndex((piece, at) => at <= first && !piece.continues);
  const stretch = own.flatMap((piece) => piece.events);
  const isPlan = ({ kind }: ConversationEvent): boolean => kind === "plan";
  // One plan may be carried out in several commits.
  const plan = stretch.some(isPlan)
    ? undefined
    : pieces
        .slice(start, first)
        .flatMap((piece) => piece.events)
        .findLast(isPlan);
  return {
    events: plan ? [plan, ...stretch] : stretch,
    files: [...edited].sort(),
    lines: [...lines],
    isWhole: start > 0,
  };
}

interface Located {
  path: string;
  checkout: string;
  changes: ChangedLines;
}

/** The edits to the commit's files. A path is matched by its end, since a worktree may lie inside another. */
function locateEdits(
  events: readonly ConversationEvent[],
  files: readonly ChangedFile[],
  roots: readonly string[],
): Map<Edit, Located> {
  const byPath = new Map<string, ChangedFile>();
  for (const file of files) if (file.oldPath) byPath.set(file.oldPath.normalize(), file);
  for (const file of files) byPath.set(file.path.normalize(), file);
  const compared = new Map<ChangedFile, ChangedLines>();
  const located = new Map<Edit, Located>();
  for (const event of events) {
    if (event.kind !== "edit") continue;
    const path = withSlashes(event.path);
    const root = roots.find((each) => path.startsWith(each));
    if (root === undefined) continue;
    for (let slash = path.indexOf("/", root.length - 1); slash >= 0; slash = path.indexOf("/", slash + 1)) {
      const file = byPath.get(path.slice(slash + 1));
      if (!file) continue;
      const changes = compared.get(file) ?? new ChangedLines(file);
      compared.set(file, changes);
      located.set(event, { path: file.path, checkout: path.slice(0, slash + 1), changes });
      break;
    }
  }
  return located;
}

/** The commit's lines that a piece wrote, each with its file, or none if they may be a coincidence. */
function linesOfPiece(
  { edits }: Piece,
  located: ReadonlyMap<Edit, Located>,
  claimed: ReadonlySet<string>,
): Map<string, string> {
  const found = new Map<string, string>();
  const touched = new Set<ChangedLines>();
  let written = 0;
  for (const edit of edits) {
    const place = located.get(edit);
    if (!place) continue;
    const { changed, shared } = place.changes.compare(edit);
    written += changed;
    touched.add(place.changes);
    for (const line of shared) if (!claimed.has(line)) found.set(line, place.path);
  }
  if (found.size === 0 || found.size >= CONVINCING_LINES) return found;
  const committed = [...touched].reduce((sum, { size }) => sum + size, 0);
  return found.size * 2 >= Math.min(written, committed) ? found : new Map();
}
