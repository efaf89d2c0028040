import { posix } from "node:path";
import type { FileChange } from "@whytrail/git";
import type { PastCommit } from "./commits.ts";
import { countLines, type LinePrints, linePrints } from "./line-prints.ts";

/** An edit, as far as matching needs it. */
export interface PastEdit extends LinePrints {
  /** Its conversation's place in the list. */
  conversation: number;
  /** Finds it again when the conversation is read a second time. */
  key: string;
  at: number;
  /** With forward slashes. */
  path: string;
}

/** Edits that one conversation made in one folder, and that one commit holds. */
export interface Match {
  commit: PastCommit;
  conversation: number;
  /** Where the repository was, as the agent saw it. */
  folder: string;
  editKeys: string[];
  /** How many of the commit's lines they account for, and how many of those it removed. */
  lines: number;
  removedLines: number;
}

/** Fewer lines match only a commit that is mostly those lines. */
export const ENOUGH_LINES = 3;
/** The same lines, this much later, were written again by someone else. */
const LONGEST_WAIT_MS = 90 * 24 * 3600 * 1000;

interface Candidate {
  conversation: number;
  folder: string;
  edits: PastEdit[];
  added: Set<string>;
  removed: Set<string>;
}

/** Gives each edit to the first commit that holds it, so that a later move or revert of its lines matches nothing. */
export class EditMatcher {
  readonly #waitingByName = new Map<string, Set<PastEdit>>();

  add(edit: PastEdit): void {
    const name = posix.basename(edit.path);
    this.#waitingByName.set(name, (this.#waitingByName.get(name) ?? new Set()).add(edit));
  }

  /** The edits that a commit's change to `path` may hold. */
  editsOf(path: string, { committed }: PastCommit): PastEdit[] {
    return [...(this.#waitingByName.get(posix.basename(path)) ?? [])].filter(
      ({ at, path: edited }) =>
        at <= committed && committed - at <= LONGEST_WAIT_MS && edited.endsWith(`/${path}`),
    );
  }

  /** Call with the oldest commit first. */
  match(commit: PastCommit, files: readonly FileChange[]): Match[] {
    const candidates = new Map<string, Candidate>();
    let commitLines = 0;
    for (const file of files) {
      const changed = changedLines(file);
      commitLines += countLines(changed);
      const [added, removed] = [new Set(changed.added), new Set(changed.removed)];
      for (const path of file.oldPath ? [file.path, file.oldPath] : [file.path]) {
        for (const edit of this.editsOf(path, commit)) {
          const shared = {
            added: edit.added.filter((print) => added.has(print)),
            removed: edit.removed.filter((print) => removed.has(print)),
          };
          if (!holdsEdit(shared, edit, changed)) continue;
          const { conversation } = edit;
          const folder = edit.path.slice(0, -path.length - 1);
          const key = `${conversation} ${folder}`;
          const found = candidates.get(key) ?? {
            conversation,
            folder,
            edits: [],
            added: new Set(),
            removed: new Set(),
          };
          candidates.set(key, found);
          found.edits.push(edit);
          for (const side of ["added", "removed"] as const)
            for (const print of shared[side]) found[side].add(`${print} ${path}`);
        }
      }
    }
    return [...candidates.values()].flatMap(({ conversation, folder, edits, added, removed }) => {
      const lines = added.size + removed.size;
      if (lines < ENOUGH_LINES && lines * 2 < commitLines) return [];
      // A rebase renews the commit's date, so only its author date shows that it was not there before the edits.
      if (!edits.some(({ at }) => at <= commit.authored)) return [];
      for (const edit of edits) this.#waitingByName.get(posix.basename(edit.path))?.delete(edit);
      const editKeys = edits.map(({ key }) => key);
      return { commit, conversation, folder, editKeys, lines, removedLines: removed.size };
    });
  }
}

/** Half of the edit is in the file's change. Or the agent wrote the whole file, and half of the change is in that. */
function holdsEdit(shared: LinePrints, edit: LinePrints, changed: LinePrints): boolean {
  // Whoever else replaced the same lines removed them too, so new lines decide where there are any.
  const side = edit.added.length > 0 ? "added" : "removed";
  const count = shared[side].length;
  const isWholeFile = edit.removed.length === 0 && count * 2 > changed.added.length;
  return count > 0 && (count * 2 >= edit[side].length || isWholeFile);
}

function changedLines({ hunks }: FileChange): LinePrints {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const texts = (wanted: string): string[] =>
    lines.filter(({ kind }) => kind === wanted).map(({ text }) => text);
  return linePrints(texts("added"), texts("removed"));
}
