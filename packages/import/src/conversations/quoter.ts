import { passagesOf, QuoteMarks } from "@whytrail/capture";
import type { ConversationEvent } from "@whytrail/coding-agents";
import { ownProse, pickQuotes, withoutHomePaths } from "@whytrail/conversations";
import type { Bug, Decision, WriteContext } from "@whytrail/history";
import { firstLetters, lettersAndDigits } from "@whytrail/system/wording";
import type { ImportLedger } from "../git/ledger.ts";
import { partsOf, reasonTexts } from "./reasons.ts";
import type { MatchedStretch } from "./stretches.ts";

const MAX_PROSE = 24_000;
const MAX_TEXT = 8000;
/** Less than this is a report of progress, and not worth a call. */
const SHORTEST_PROSE = 80;
/** Enough letters to tell which text a quote is from. */
const OPENING_LETTERS = 24;

/** Takes from stretches what may be stored or sent: redacted, and without what the person dropped or forgot. */
export class Quoter {
  readonly #context: WriteContext;
  readonly #ledger: ImportLedger;
  readonly #marks: QuoteMarks;
  /** A passage goes to one commit, as it does in the hooks. */
  readonly #used: Set<string>;

  constructor(context: WriteContext, ledger: ImportLedger, stored: readonly (Decision | Bug)[]) {
    this.#context = context;
    this.#ledger = ledger;
    this.#marks = new QuoteMarks(context.repo);
    this.#used = new Set(stored.filter(({ source }) => source === "conversation").flatMap(passagesOf));
  }

  read(
    { events, files, match }: MatchedStretch,
    message: string,
  ): { quotes: (Decision | Bug)[]; prose(): string } {
    const { redactor } = this.#context;
    // Whole texts first, since a cut can part a secret from the label that gives it away.
    const redacted = events.map((event) =>
      "text" in event ? { ...event, text: redactor.text(event.text) } : event,
    );
    const pick = (from: readonly ConversationEvent[]) => partsOf(pickQuotes(from, { files, message }));
    const [plain, picked] = [pick(events), pick(redacted)];
    const withheld: (Decision | Bug)[] = [];
    const quotes = picked.flatMap((part, at) => {
      // A drop is known by the plain text too, which stays the same when `redact.deny` grows.
      const twins = plain.length === picked.length ? plain.slice(at, at + 1) : plain;
      const passages = [part, ...twins].flatMap(passagesOf);
      const mark = this.#marks.of(passages);
      if (mark?.state === "dropped" || reasonTexts(part).some((text) => this.#isForgotten(text))) {
        withheld.push(part);
        return [];
      }
      const isUsed =
        (mark && this.#ledger.taken.has(mark.entry)) || passages.some((key) => this.#used.has(key));
      for (const key of passages) this.#used.add(key);
      return isUsed ? [] : redactor.value(part, new Set(["source"]));
    });
    return { quotes, prose: () => this.#prose(redacted, withheld, match.folder) };
  }

  /** What the agent said. Of a long stretch the end is kept, where it has stopped changing its mind. */
  #prose(
    events: readonly ConversationEvent[],
    withheld: readonly (Decision | Bug)[],
    folder: string,
  ): string {
    const openings = withheld
      .flatMap(reasonTexts)
      .map((text) => lettersAndDigits(text).slice(0, OPENING_LETTERS));
    let prose = "";
    for (const event of events.toReversed()) {
      if (!("text" in event)) continue;
      const text = withoutHomePaths(event.text, folder);
      const letters = lettersAndDigits(text);
      if (openings.some((opening) => letters.includes(opening)) || this.#isForgotten(text)) continue;
      const kept = firstLetters(ownProse(text), MAX_TEXT);
      if (kept && prose.length + kept.length <= MAX_PROSE) prose = `${kept}\n\n${prose}`;
    }
    return Buffer.byteLength(prose) < SHORTEST_PROSE ? "" : prose.trim();
  }

  #isForgotten(text: string): boolean {
    return this.#ledger.forgottenText.remove(text) !== text;
  }
}
