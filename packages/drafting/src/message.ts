import { readLabel, readSubject, revertedShas } from "@whytrail/extract";
import { wrap } from "@whytrail/search/answer";
import { printable } from "@whytrail/system";
import { shorten } from "@whytrail/system/wording";

const EMOJI = {
  feat: "✨",
  fix: "🐛",
  docs: "📝",
  style: "🎨",
  refactor: "♻️",
  perf: "⚡️",
  test: "✅",
  chore: "🔧",
  ci: "👷",
  revert: "⏪️",
  build: "📦️",
} as const;

export type CommitType = keyof typeof EMOJI;
export const COMMIT_TYPES = Object.keys(EMOJI) as CommitType[];
export const SCOPE = /^[\p{L}\p{N}@_][\p{L}\p{N}@_./,-]{0,29}$/u;
const COLUMNS = 72;

export interface MessageDraft {
  type: CommitType;
  scope: string;
  subject: string;
  body: string;
}

/** What the user asked for, which wins over any draft. */
export interface MessageStyle {
  type?: CommitType | undefined;
  scope?: string | undefined;
  emoji?: boolean | undefined;
}

function prefix(type: CommitType, scope: string, emoji = false, isBreaking = false): string {
  return `${emoji ? `${EMOJI[type]} ` : ""}${type}${scope && `(${scope})`}${isBreaking ? "!" : ""}: `;
}

const printableLine = (text: string): string =>
  printable(text)
    .replace(/[\s\x85]+/g, " ")
    .trim();

export function formatMessage(
  draft: MessageDraft,
  { type = draft.type, scope = draft.scope, emoji }: MessageStyle,
): string {
  const start = prefix(type, scope, emoji);
  const subject = readSubject(printableLine(draft.subject)).description.replace(/[.。]$/, "");
  // A name such as "API" or "useState" keeps its capitals.
  const lower = subject.replace(/^[A-Z](?=[a-z]+\b)/, (first) => first.toLowerCase());
  return [start + shorten(lower, COLUMNS - start.length), draft.body].filter(Boolean).join("\n\n");
}

/** Paragraphs of plain prose. No line of it can pass for a label, a trailer, a comment or a revert. */
export function proseBody(paragraphs: readonly string[]): string {
  const plain = (line: string): string => {
    const text = line.replace(/^#/, "\\#");
    if (revertedShas(text).length > 0) return `"${text}"`;
    return readLabel(text) || /^[\w-]+[:：](?!\/\/)/.test(text) ? `(${text.replace(/[:：]/, ")")}` : text;
  };
  return paragraphs
    .map(printableLine)
    .filter(Boolean)
    .map((paragraph) => wrap(paragraph, COLUMNS).map(plain).join("\n"))
    .join("\n\n");
}

/** A person's message, with a new prefix only where they asked for one. None of their words is cut. */
export function applyStyle(message: string, style: MessageStyle, guess: CommitType): string {
  if (!style.type && !style.scope && !style.emoji) return message;
  const [first = "", ...rest] = message.trimStart().split("\n");
  const { type, scope, description } = readSubject(first);
  const words = first.slice(type ? first.search(/[:：](?<!:[a-z0-9_+-]+:)(?![a-z0-9_+-]+:)/) + 1 : 0).trim();
  const isBreaking = Boolean(type) && /^[^:：]*! ?[:：]/.test(first);
  const start = prefix(
    style.type ?? (type as CommitType | undefined) ?? guess,
    style.scope ?? scope,
    style.emoji,
    isBreaking,
  );
  return [start + (words || description), ...rest].join("\n");
}
