import type { ConversationEvent } from "@whytrail/coding-agents";
import {
  type ConversationStretch,
  findStretches,
  pickQuotes,
  type WantedCommit,
} from "@whytrail/conversations";
import { emptyFindings } from "@whytrail/extract";
import type { Repo } from "@whytrail/git";
import type { Bug, Decision } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { fingerprint } from "../notes/fingerprint.ts";
import { statWorkFile } from "../notes/git/changed-files.ts";
import type { QuoteMark } from "./marks.ts";
import { lettersOf, passagesOf, quotedTexts } from "./passages.ts";
import type { FoundQuote } from "./types.ts";
import { worktreeFolders } from "./worktrees.ts";

export interface QuotedChanges extends Pick<WantedCommit, "files" | "readLines" | "env" | "onFault"> {
  message: string;
  /** When the commit before was made, in milliseconds. */
  parentTime: number;
}

const MAX_DATED_FILES = 100;
/** Enough letters to tell which event a quote is from. */
const OPENING_LETTERS = 16;

/** The quotes of the conversations that made these changes, whether or not a commit has taken them. */
export async function findQuotes(
  repo: Repo,
  redactor: Redactor,
  changes: QuotedChanges,
): Promise<FoundQuote[]> {
  const times = changes.files
    .slice(0, MAX_DATED_FILES)
    .flatMap(({ path }) => statWorkFile(repo, path)?.mtimeMs ?? []);
  const since = Math.min(changes.parentTime, ...times);
  const stretches = await findStretches({ ...changes, roots: worktreeFolders(repo, changes.env), since });
  const quotes = stretches.flatMap((stretch) => {
    // Where several conversations wrote the very same lines, only what all of them say is sure to be the reason.
    const rivals = stretch.rivals.map((rival) => pick(rival.events, changes).flatMap(passagesOf));
    return quoteStretch(stretch, redactor, changes).filter((quote) =>
      rivals.every((said) => overlap(said, quote.passages)),
    );
  });
  return quotes.filter(
    ({ passages }, at) => !quotes.slice(0, at).some((other) => overlap(other.passages, passages)),
  );
}

export const overlap = (a: readonly string[], b: readonly string[]): boolean =>
  a.some((key) => b.includes(key));

/** A quote that was taken for these very lines is due again: that commit failed, or was thrown away. */
export const isDue = (quote: FoundQuote, mark: QuoteMark | undefined): boolean =>
  !mark || (mark.state === "taken" && overlap(mark.lines, quote.lines));

function pick(events: readonly ConversationEvent[], { files, message }: QuotedChanges): (Decision | Bug)[] {
  const { decisions, bugs } = pickQuotes(events, { files: files.map(({ path }) => path), message });
  return [...decisions, ...bugs];
}

function quoteStretch(
  stretch: ConversationStretch,
  redactor: Redactor,
  changes: QuotedChanges,
): FoundQuote[] {
  const { conversation, files } = stretch;
  const plain = pick(stretch.events, changes);
  if (plain.length === 0) return [];
  const events = redactSources(stretch.events, plain, redactor);
  const parts = events.every((event, at) => event === stretch.events[at]) ? plain : pick(events, changes);
  const lines = stretch.lines.map(fingerprint);
  // The two picks are paired by their order.
  if (parts.length !== plain.length) return [];
  return parts.map((part, at) => {
    // The plain text's hashes stay the same when `redact.deny` grows.
    const passages = [...new Set([plain[at] ?? part, part].flatMap(passagesOf))];
    const stored = { ...redactor.value(part, new Set(["source"])), conversation };
    const findings = {
      ...emptyFindings(),
      ...("title" in stored ? { decisions: [stored] } : { bugs: [stored] }),
    };
    return { id: passages[0] ?? "", conversation, files, findings, passages, lines };
  });
}

/**
 * Redacts whole the texts that the quotes are from, since a cut can part a secret from the label that gives it away.
 * Redacting the others too would slow the commit.
 */
function redactSources(
  events: readonly ConversationEvent[],
  parts: readonly (Decision | Bug)[],
  redactor: Redactor,
): ConversationEvent[] {
  const paragraphs = parts.flatMap(quotedTexts).flatMap((text) => text.split("\n").map(lettersOf));
  const marks = paragraphs
    .flatMap((text) => [text.slice(0, OPENING_LETTERS), text.slice(-OPENING_LETTERS)])
    .filter(Boolean);
  return events.map((event) => {
    if (event.kind !== "said" && event.kind !== "plan") return event;
    const letters = lettersOf(event.text);
    const text = marks.some((mark) => letters.includes(mark)) ? redactor.text(event.text) : event.text;
    return text === event.text ? event : { ...event, text };
  });
}
