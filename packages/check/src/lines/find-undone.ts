import type { FileChange } from "@whytrail/git";
import type { Change, Conflict, Guard } from "../types.ts";
import { AtomRun, lengthOf, share } from "./atoms.ts";
import { type ChangedFile, readChangedFile } from "./changed-file.ts";
import { codeLines, mayHoldDecidedLines } from "./code.ts";
import { judgeEdit, judgeRemoval, type Verdict } from "./judge-edit.ts";
import { lineKeysOfChange } from "./keys.ts";
import type { DecidedEdit, DecidedLines } from "./types.ts";
import { WholeChange } from "./whole-change.ts";
import { Wording } from "./wording.ts";

/** Fewer atoms than this may well stand in another file by chance. */
const ATOMS_TO_FOLLOW = 8;

const atomCount = (ids: string[]): number => ids.reduce((sum, id) => sum + lengthOf(id), 0);

/** The decisions that a change undoes, and the reverted changes that it brings back: one conflict for each. */
export async function findUndone(change: Change, guards: readonly Guard[]): Promise<Conflict[]> {
  if (!guards.some(({ lines }) => lines)) return [];
  const files = new ChangedFiles(change);
  const conflicts: Conflict[] = [];
  let whole: WholeChange | undefined;
  for (const { lines, decision, context_id, id, commit } of guards) {
    if (!lines?.keys.some((key) => files.keys.has(key))) continue;
    whole ??= new WholeChange(change);
    const common = {
      whole,
      wording: new Wording(decision),
      replaced: new Set(lines.edits.flatMap(({ was }) => was ?? [])),
      decided: new Set(lines.edits.flatMap(({ brought }) => brought)),
    };
    const verdicts: Verdict[][] = [];
    for (const edit of lines.edits) {
      const file = await files.holding(edit);
      const untouched = (edit.brought.length > 0 ? edit.brought : edit.dropped).map((one) => ({ id: one }));
      const judged: Verdict[] = file ? judgeEdit({ ...common, edit, file }) : untouched;
      // What a revert restored may have changed since, and the reverted lines can return all the same.
      const returned =
        file &&
        lines.revert &&
        !judged.some(({ undone }) => undone) &&
        atomCount(edit.dropped) >= ATOMS_TO_FOLLOW;
      verdicts.push(returned ? judgeRemoval({ ...common, edit, file }) : judged);
    }
    const found = undoing(lines, verdicts);
    if (!found) continue;
    conflicts.push({
      context_id,
      kind: lines.revert ? "returned" : "undone",
      decision: decision.title,
      decision_id: id,
      reason: decision.rationale,
      option: null,
      path: found.path,
      line: found.line,
      text: found.text.trim(),
      commit,
    });
  }
  return conflicts;
}

/** The line to show, if enough is undone: a good part of all, a core line, or the whole of one of a few edits. */
function undoing({ core, revert }: DecidedLines, byEdit: Verdict[][]): Verdict["undone"] {
  const all = byEdit.flat();
  const undone = all.filter((verdict) => verdict.undone);
  const ofCore = undone.find(({ id }) => core.includes(id));
  const weigh = (verdicts: Verdict[]): number => atomCount(verdicts.map(({ id }) => id));
  const isEnough =
    ofCore ||
    weigh(undone) * (all.length <= 4 ? 3 : 2) >= weigh(all) ||
    (byEdit.length <= (revert ? 2 : 3) &&
      byEdit.some(
        (verdicts) =>
          share(verdicts, (verdict) => Boolean(verdict.undone)) === 1 && weigh(verdicts) * 5 >= weigh(all),
      ));
  return isEnough ? (ofCore ?? undone[0])?.undone : undefined;
}

/** A change's files, each read at most once. */
class ChangedFiles {
  readonly keys = new Set<string>();
  readonly #change: Change;
  readonly #keysByFile = new Map<FileChange, Set<string>>();
  readonly #read = new Map<FileChange, Promise<ChangedFile | undefined>>();

  constructor(change: Change) {
    this.#change = change;
    for (const file of change.files.filter((one) => !one.partial && mayHoldDecidedLines(one))) {
      const keys = lineKeysOfChange({ files: [file] });
      this.#keysByFile.set(file, new Set(keys));
      for (const key of keys) this.keys.add(key);
    }
  }

  /** The changed file in which an edit lies: its own, or the one to which its lines had moved before this change. */
  async holding(edit: DecidedEdit): Promise<ChangedFile | undefined> {
    const files = [...this.#keysByFile];
    const own = files.find(([file]) => (file.oldPath ?? file.path) === edit.path)?.[0];
    if (own) return this.#open(own);
    const [sign, ids] = edit.brought.length > 0 ? ["-", edit.brought] : ["+", edit.dropped];
    const other = files.find(([, keys]) => share(ids, (id) => keys.has(sign + id)) > 0.5)?.[0];
    if (!other) return undefined;
    const text = await this.#change.read(edit.path, "before");
    const isSameName = other.path.split("/").at(-1) === edit.path.split("/").at(-1);
    if (atomCount(ids) < ATOMS_TO_FOLLOW && !(isSameName && text === undefined)) return undefined;
    if (text === undefined) return this.#open(other);
    const first = new AtomRun(codeLines(edit.path, text));
    return sign === "-" && ids.every((id) => first.findLine(id).length === 0) ? this.#open(other) : undefined;
  }

  #open(file: FileChange): Promise<ChangedFile | undefined> {
    const read = this.#read.get(file) ?? readChangedFile(this.#change, file);
    this.#read.set(file, read);
    return read;
  }
}
