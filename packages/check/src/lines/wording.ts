import { mentions } from "@whytrail/extract";
import type { Decision } from "@whytrail/history";
import { isBoolean, isNumber, isTelling } from "./atoms.ts";

const FILLER = new Set(
  (
    "the and for not but with from that this when than then them they its are was were has have had will would can " +
    "could should does did use used using add adds added fix fixes fixed feat chore make makes because since instead " +
    "into only also all any more some now new old get set out our one which there been being http https com github " +
    "www name value data file code update change remove support"
  ).split(" "),
);
const MAX_REASON_CHARS = 600;

const ENDINGS = ["ies", "ied", "ing", "ed", "es", "s", "e", "y"];

function stem(word: string): string {
  const ending = ENDINGS.find((one) => word.length - one.length >= 3 && word.endsWith(one)) ?? "";
  const bare = word.slice(0, word.length - ending.length);
  return (bare.at(-1) === bare.at(-2) ? bare.slice(0, -1) : bare).slice(0, 7);
}

const without = (text: string, pattern: RegExp): string =>
  mentions("#|http", text) ? text.replace(pattern, "") : text;

const MAX_KNOWN_WORDS = 20_000;
/** V8 makes a longer word a slice, which would keep its whole text in memory. */
const MAX_KNOWN_LENGTH = 12;
/** Each word's stem, which is empty for filler. A long history uses the same few words again and again. */
const knownWords = new Map<string, string>();

/** The stems of a text's words, with `camelCase` and `snake_case` taken apart. */
function stemsOf(text: string): string[] {
  if (knownWords.size > MAX_KNOWN_WORDS) knownWords.clear();
  const stems: string[] = [];
  for (const word of text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []) {
    if (word.length <= 2) continue;
    let known = knownWords.get(word);
    if (known === undefined) {
      const lower = word.toLowerCase();
      known = FILLER.has(lower) ? "" : stem(lower);
      if (word.length <= MAX_KNOWN_LENGTH) knownWords.set(word, known);
    }
    if (known) stems.push(known);
  }
  return stems;
}

/** Whether a text speaks of a runtime's version, as "Python < 3.9" or `sys.version_info` does. */
export const namesRuntime = (text: string): boolean =>
  /(?:python|\bpy|\bnode(?:\.?js)?|\bgo|\brust|\bphp)(?:-version)?\W{0,5}v?\d|version_info|process\.version/i.test(
    text,
  );

/** What a decision's title and reason say, to hold lines of code against. */
export class Wording {
  readonly #title: Set<string>;
  readonly #reason: Set<string>;
  readonly #exact: Set<string>;
  readonly #stems = new Map<string, string[]>();
  readonly #titleText: string;
  readonly #text: string;

  constructor({ title, rationale }: Decision) {
    const reason = without(rationale.slice(0, MAX_REASON_CHARS), /https?:\S+|#\d+/g);
    this.#titleText = without(title, /#\d+/g);
    this.#text = `${this.#titleText} ${reason}`;
    this.#title = new Set(stemsOf(title));
    this.#reason = new Set(stemsOf(reason));
    this.#exact = new Set(this.#text.match(/\d+(?:\.\d+)*|[A-Za-z_$][\w$]*/g));
  }

  /** What these atoms share with the decision, each with its worth. The title counts double. */
  shared(atoms: readonly string[]): Map<string, number> {
    const found = new Map<string, number>();
    for (const atom of atoms.filter(isTelling)) {
      if (this.quotes(atom)) found.set(`=${atom}`, 2);
      for (const one of this.#stemsOf(atom)) {
        if (this.#title.has(one)) found.set(one, 2);
        else if (this.#reason.has(one)) found.set(one, 1);
      }
    }
    return found;
  }

  /** Whether it spells out an identifier or a number that could be no word of a sentence. */
  quotes(atom: string): boolean {
    return this.#exact.has(atom) && /[a-z][A-Z]|\w_\w|\d.|.\d/.test(atom);
  }

  /** Whether the decision is about this atom: it quotes it, or its title has all of its words. */
  names(atom: string): boolean {
    if (isNumber(atom)) return this.#exact.has(atom) || this.#exact.has(atom.replace(/000$/, ""));
    const stems = isBoolean(atom) || !isTelling(atom) ? [] : this.#stemsOf(atom);
    return this.quotes(atom) || (stems.length > 0 && stems.every((one) => this.#title.has(one)));
  }

  /** The longest start of a version that it gives, as 2 and 2.6 are of 2.6.7. */
  versionNamed(version: string): string | undefined {
    const parts = version.split(".");
    return parts
      .map((_, cut) => parts.slice(0, parts.length - cut).join("."))
      .find((start) => this.#exact.has(start));
  }

  /** Types do nothing at run time, and are rewritten whenever the checker or its syntax changes. */
  get isAboutTypes(): boolean {
    if (!mentions("typ|mypy|pyright", this.#titleText)) return false;
    return /\b(?:typings?|mypy|pyright|type (?:hint|annotation|definition|error)s?)\b/i.test(this.#titleText);
  }

  get namesRuntime(): boolean {
    return namesRuntime(this.#text);
  }

  get pins(): boolean {
    return /\b(?:pin(?:s|ned|ning)?|cap(?:s|ped)?|hold|downgrade|freeze|lock|stay|keep|restrict|limit)\b/i.test(
      this.#titleText,
    );
  }

  #stemsOf(atom: string): string[] {
    const stems = this.#stems.get(atom) ?? stemsOf(atom);
    this.#stems.set(atom, stems);
    return stems;
  }
}
