import type { Change } from "../types.ts";
import { AtomRun, atomsIn, type CodeLine, isBoolean, isNumber, isTelling, share } from "./atoms.ts";
import { isManifest, mayHoldDecidedLines, type Region, regionsOf, textsOf } from "./code.ts";

const LARGE_CHANGE_LINES = 150;
const OLDEST_RUNTIME =
  /^\s*(?:(?:requires-python|python_requires|python|rust-version|"node"|"php")\s*[=:]|go \d)/;

/** A line without its names, which is the same after a rename. */
const shapeOf = (atoms: readonly string[]): string =>
  atoms.map((atom) => (isTelling(atom) && !isNumber(atom) && !isBoolean(atom) ? "_" : atom)).join(" ");

/** All the code that a change adds and removes, in which to look for what went missing in one place. */
export class WholeChange {
  readonly added: AtomRun;
  readonly removed: AtomRun;
  /** Some of the change's code was not read, and anything may have moved there. */
  readonly isPartial: boolean;
  readonly isLarge: boolean;
  /** It changes the oldest runtime that a manifest supports. */
  readonly dropsRuntime: boolean;
  readonly #regions: Region[];
  readonly #addedLines: CodeLine[];
  readonly #removedLines: CodeLine[];
  /** For each region, the atoms that it gained. */
  readonly #gains: Set<string>[];

  constructor({ files }: Change) {
    const code = files.filter(mayHoldDecidedLines);
    const regions = code.flatMap(regionsOf);
    this.#regions = regions;
    this.dropsRuntime = code.some(
      ({ path, hunks }) =>
        isManifest(path) &&
        hunks.some((hunk) => textsOf(hunk, "removed").some((text) => OLDEST_RUNTIME.test(text))),
    );
    this.isPartial = code.some((file) => file.partial && file.status !== "deleted");
    this.#addedLines = regions.flatMap(({ added }) => added);
    this.#removedLines = regions.flatMap(({ removed }) => removed);
    this.isLarge = this.#addedLines.length + this.#removedLines.length > LARGE_CHANGE_LINES;
    this.added = new AtomRun(this.#addedLines);
    this.removed = new AtomRun(this.#removedLines);
    this.#gains = regions.map(({ added, removed }) => {
      const old = atomsIn(removed);
      return new Set([...atomsIn(added)].filter((atom) => !old.has(atom)));
    });
  }

  /** Whether one place gained most of these words, as when code is moved and reworked at once. */
  gained(words: readonly string[]): boolean {
    if (!words.some((word) => word.length > 2 && !isBoolean(word))) return false;
    return this.#gains.some((gain) => share(words, (word) => gain.has(word)) >= (words.length > 2 ? 0.5 : 1));
  }

  /** Whether a line of the same form, with some of the same words, was added and none like it removed elsewhere. */
  addsRenamed(atoms: readonly string[]): boolean {
    if (atoms.length < 5) return false;
    const [shape, words] = [shapeOf(atoms), atoms.filter(isTelling)];
    return this.#addedLines.some(
      (line) =>
        line.atoms.length === atoms.length &&
        shapeOf(line.atoms) === shape &&
        share(words, (word) => line.atoms.includes(word)) >= 0.3,
    );
  }

  /** Whether a use of this name gave way to new code, and not just to what stood there before the decision. */
  replacesUseOf(name: string, isOld: (atom: string) => boolean): boolean {
    return this.#regions.some(
      ({ removed }, at) =>
        removed.some(({ atoms }) => atoms.includes(name)) &&
        !removed.some((line) => declares(line, name)) &&
        [...(this.#gains[at] ?? [])].some((atom) => isTelling(atom) && !isOld(atom)),
    );
  }

  /** Whether the change removes a declaration of this name, which is then the project's own to rename. */
  undeclares(name: string): boolean {
    return this.#removedLines.some((line) => declares(line, name));
  }
}

export const declares = ({ code, atoms }: Pick<CodeLine, "code" | "atoms">, name: string): boolean =>
  atoms.includes(name) &&
  !/\b(?:require|import)\b/.test(code) &&
  new RegExp(
    `\\b(?:const|let|var|mut|function|def|fn|func(?: \\([^()]*\\))?|class|struct|type|static)\\s+@\\b|^\\s*(?:self\\.|this\\.)?@\\s*:?=[^=]`.replaceAll(
      "@",
      () => name.replaceAll("$", "\\$"),
    ),
  ).test(code);
