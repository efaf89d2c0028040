import { AtomRun, atomsIn, type CodeLine, isTelling, lengthOf, lineId, share } from "./atoms.ts";
import { codeLines } from "./code.ts";
import type { DecidedEdit, DecidedLines } from "./types.ts";

type ReadFile = (path: string) => Promise<string | undefined>;

interface Code {
  lines: CodeLine[];
  run: AtomRun;
  ids: Set<string>;
}

/** A shorter line may stand in another file by chance. */
const ATOMS_TO_FOLLOW = 3;
/** A line that keeps this much of its atoms was edited or had a name changed, and is still there. */
const ALIKE = 0.6;
/** How far below its start an edit's lines are looked for. */
const EDIT_LINES = 120;

/** The files of one commit, in which decided lines are looked for. Each is read once, for any number of decisions. */
export class CodeAtCommit {
  readonly #read: ReadFile;
  readonly #files = new Map<string, Promise<Code>>();

  constructor(read: ReadFile) {
    this.#read = read;
  }

  /** `intact` is as the decision left it. `missing` has none of the lines that it brought in their own files. */
  async presence({ edits }: DecidedLines): Promise<"intact" | "changed" | "missing"> {
    let [brought, left, isBack] = [0, 0, false];
    for (const edit of edits) {
      const { run, ids } = await this.#code(edit.path);
      brought += edit.brought.length;
      left += edit.brought.filter((id) => ids.has(id) || run.find(id).length > 0).length;
      isBack ||= edit.dropped.some((id) => ids.has(id)) || edit.packages !== undefined;
    }
    return brought > 0 && left === 0 ? "missing" : left < brought || isBack ? "changed" : "intact";
  }

  /** Whether one of `paths` has a line that the decision brought. */
  async hasMoved({ edits }: DecidedLines, paths: Iterable<string>): Promise<boolean> {
    const wanted = edits.flatMap(({ brought }) => brought).filter((id) => lengthOf(id) >= ATOMS_TO_FOLLOW);
    for (const path of wanted.length > 0 ? paths : []) {
      const { ids } = await this.#code(path);
      if (wanted.some((id) => ids.has(id))) return true;
    }
    return false;
  }

  /** Whether one of `paths` has a line much like one that the edit brought. `original` is its file as it left it. */
  async hasLikeness(edit: DecidedEdit, original: string, paths: Iterable<string>): Promise<boolean> {
    const part = original.split("\n", edit.at + EDIT_LINES).slice(edit.at - 1);
    const brought = codeLines(edit.path, part.join("\n")).filter(({ atoms }) =>
      edit.brought.includes(lineId(atoms)),
    );
    for (const path of paths) {
      const { lines } = await this.#code(path);
      if (brought.some((old) => lines.some((line) => isAlike(old, line)))) return true;
    }
    return false;
  }

  #code(path: string): Promise<Code> {
    const code =
      this.#files.get(path) ??
      this.#read(path).then((text = ""): Code => {
        const lines = codeLines(path, text);
        return { lines, run: new AtomRun(lines), ids: new Set(lines.map(({ atoms }) => lineId(atoms))) };
      });
    this.#files.set(path, code);
    return code;
  }
}

function isAlike(old: CodeLine, line: CodeLine): boolean {
  if (Math.abs(old.atoms.length - line.atoms.length) > old.atoms.length / 4) return false;
  const isKept = (atom: string): boolean => line.atoms.includes(atom);
  return share(old.atoms, isKept) >= ALIKE && [...atomsIn([old])].filter(isTelling).some(isKept);
}
