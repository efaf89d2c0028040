// A host's squash or a new title puts a forgotten message into a commit that no id leads to. Its sentences are known
// there by their fingerprints.
import { createHash } from "node:crypto";
import { createRedactor, type Redactor } from "@whytrail/redact";
import { lettersAndDigits } from "@whytrail/system/wording";
import type { Bug, ContextEntry, Decision } from "../schema.ts";
import type { Fingerprints } from "./tombstone.ts";

/** Stands for a forgotten title, when the rest of the message is shown. */
export const FORGOTTEN_TITLE = "[forgotten]";

/** Anyone might write a shorter sentence, such as "Fix typo". In UTF-8 bytes, so that a Chinese character counts as three. */
const DISTINCTIVE = 16;
// These two are made when used: a pattern with \p is slow to make, and every commit loads this file.
/** After a sentence's end, and before an empty line, a list item or a label. Other line breaks may be a host's own. */
const sentenceBreak = (): RegExp =>
  /(?<=[.!?])(?=\s)|(?<=[。！？])|(?=\n[ \t]*(?:\r?\n|[*-] |[\p{L}*-]{1,24}[:：]))/u;
/** Such as "fix(api): " or "Reason: ". */
const label = (): RegExp => /^[\s*-]*[\p{L}-]{1,24}(?:\([^)\n]{0,60}\))?[!*]{0,2}(?::\**\s|：)/u;
const SIGNATURE = /^\s*[\w-]{1,30}-(?:by|id|refs): /i;
const PR_NUMBER = / \(#\d+\)\s*$/;
const LIST_ITEM = /^[*-] /;

const wordsOf = (sentence: string): string =>
  SIGNATURE.test(sentence) ? "" : lettersAndDigits(sentence.replace(label(), ""));

const isDistinctive = (sentence: string): boolean => Buffer.byteLength(wordsOf(sentence)) >= DISTINCTIVE;

/** It starts with the length, so that a reader hashes only the few sentences that could match. */
const fingerprint = (salt: string, words: string): string =>
  `${words.length}:${createHash("sha256").update(`${salt} ${words}`).digest("hex").slice(0, 10)}`;

/** The sentences of the title and of the body. Joined, they are the message again. */
function splitMessage(message: string): [title: string[], body: string[]] {
  const text = message.trim();
  const end = text.includes("\n") ? text.indexOf("\n") : text.length;
  return [text.slice(0, end).split(sentenceBreak()), text.slice(end).split(sentenceBreak())];
}

const reasonOf = (finding: Decision | Bug): string =>
  "title" in finding ? finding.rationale : finding.root_cause;

/** The part of a commit's message that is this entry's: of a host's squash that lists it, only its own item. */
function ownPart({ context_id, summary }: ContextEntry, message: string, redactor: Redactor): string {
  const lines = message.trim().split("\n");
  const isSummary = (text = ""): boolean => redactor.text(text.trim()) === summary;
  const start = lines.findIndex((line) => LIST_ITEM.test(line) && isSummary(line.slice(2)));
  if (isSummary(lines[0])) return message;
  if (start < 0) return summary;
  const rest = lines.slice(start);
  const trailer = rest.findIndex((line) =>
    line.toLowerCase().includes(`context-id: ${context_id.toLowerCase()}`),
  );
  // A list in the item's own body has no empty line on both sides of each point.
  const isAlone = (at: number): boolean => !rest[at - 1]?.trim() && !rest[at + 1]?.trim();
  const isBareList = LIST_ITEM.test(rest[1] ?? "");
  const next = rest.findIndex((line, at) => at > 0 && line.startsWith("* ") && (isBareList || isAlone(at)));
  const end = trailer >= 0 ? trailer : next;
  return rest
    .slice(0, end < 0 ? undefined : end)
    .join("\n")
    .slice(2);
}

/**
 * The fingerprints of what an entry says, and of its part of its commit's `message`. What `earlier` messages say too is
 * the project's stock wording, and is left out. `redactor` is the project's.
 */
export function fingerprintEntry(
  entry: ContextEntry,
  message: string,
  earlier: readonly string[],
  redactor: Redactor,
): Fingerprints {
  const id = entry.context_id.toLowerCase();
  // No fingerprint is made of a secret. The project's own lists stay out of it, since they change.
  const secrets = createRedactor();
  const sentencesOf = (text: string): string[] => splitMessage(text).flat().map(wordsOf);
  const own = secrets.text(ownPart(entry, message, redactor)).trim();
  const stock = new Set(earlier.flatMap(sentencesOf));
  const reasons = [...entry.decisions, ...entry.bugs].map((finding) => secrets.text(reasonOf(finding)));
  const said = [own, ...reasons].flatMap(sentencesOf).filter((words) => words && !stock.has(words));
  return {
    id,
    title: fingerprint(id, wordsOf(own.split("\n", 1)[0] ?? "")),
    sentences: [...new Set(said.map((words) => fingerprint(id, words)))].sort(),
  };
}

/** Finds the sentences of forgotten entries in other text. */
export class ForgottenText {
  readonly #all: readonly Fingerprints[];
  readonly #byLength = new Map<number, { id: string; print: string }[]>();
  readonly #secrets = createRedactor();

  constructor(all: readonly Fingerprints[]) {
    this.#all = all;
    for (const { id, sentences } of all) {
      for (const print of sentences) {
        const length = Number.parseInt(print, 10);
        if (!this.#byLength.has(length)) this.#byLength.set(length, []);
        this.#byLength.get(length)?.push({ id, print });
      }
    }
  }

  /** The message without what was forgotten: the same string if it has none of that, and empty if it has nothing else. */
  remove(message: string): string {
    if (this.#all.length === 0) return message;
    const text = this.#secrets.text(message);
    const [title, body] = splitMessage(text);
    const isTelling = (sentence: string): boolean => isDistinctive(sentence) || PR_NUMBER.test(sentence);
    const repeated = new Set([
      ...[...title, ...body].filter(isTelling).flatMap((sentence) => this.#owners(sentence)),
      ...this.#listed(text),
    ]);
    if (repeated.size === 0) return message;
    const without = (sentences: string[]): string[] =>
      sentences.map((sentence) =>
        this.#owners(sentence).some((id) => repeated.has(id)) ? (/^\n*/.exec(sentence)?.[0] ?? "") : sentence,
      );
    const [keptTitle, keptBody] = [without(title), without(body)];
    if (![...keptTitle, ...keptBody].some(wordsOf)) return "";
    return (keptTitle.join("").trim() || FORGOTTEN_TITLE) + keptBody.join("");
  }

  /** Without the forgotten reasons that were quoted from the commit's files. */
  withoutQuotes<T extends Pick<ContextEntry, "decisions" | "bugs">>(found: T): T {
    if (this.#all.length === 0) return found;
    const isKept = (finding: Decision | Bug): boolean =>
      finding.source !== "comment" ||
      !splitMessage(reasonOf(finding))
        .flat()
        .some((sentence) => isDistinctive(sentence) && this.#owners(sentence).length > 0);
    return { ...found, decisions: found.decisions.filter(isKept), bugs: found.bugs.filter(isKept) };
  }

  /** Whether the message is a squash that has this entry as one item, which `remove` can take out. */
  isItemOf(id: string, message: string): boolean {
    return this.#listed(this.#secrets.text(message)).includes(id);
  }

  #listed(message: string): string[] {
    const [subject = "", ...body] = message.trim().split("\n");
    const items = body.filter((line) => LIST_ITEM.test(line)).map(wordsOf);
    const isTitle = ({ id, title }: Fingerprints, words: string): boolean =>
      title.startsWith(`${words.length}:`) && title === fingerprint(id, words);
    return this.#all
      .filter((prints) => items.some((item) => isTitle(prints, item)) && !isTitle(prints, wordsOf(subject)))
      .map(({ id }) => id);
  }

  /** The ids of the forgotten entries that said this. A host adds a number to a title, and a revert quotes it. */
  #owners(sentence: string): string[] {
    return [...new Set([sentence, sentence.replace(PR_NUMBER, "").replace(/^Revert "/, "")])]
      .map(wordsOf)
      .flatMap((words) =>
        (this.#byLength.get(words.length) ?? []).flatMap(({ id, print }) =>
          print === fingerprint(id, words) ? id : [],
        ),
      );
  }
}
