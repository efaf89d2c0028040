import type { ConversationEvent } from "@whytrail/coding-agents";
import { readSubject } from "@whytrail/extract";
import { namesOf, wordsOf } from "./terms.ts";

export interface QuotedCommit {
  /** From the repository's root. */
  files: readonly string[];
  /** Empty in a preview, when there is none yet. */
  message: string;
}

/** What a passage is compared with. */
export interface CommitFacts {
  /** Without a prefix such as `fix(api):`. */
  subject: string;
  subjectWords: Set<string>;
  messageWords: Set<string>;
  /** The indexes of the events that edited its files. */
  edits: number[];
  prompts: number[];
  /** The names and words in those edits, and in the files' paths. */
  names: Set<string>;
  words: Set<string>;
  /** Where the repository was, as the agent saw it. */
  roots: string[];
}

/** Enough to know what an edit is about. */
const MOST_CHARACTERS_OF_AN_EDIT = 6000;
const MOST_EDITS = 100;

export function readCommit(
  events: readonly ConversationEvent[],
  { files, message }: QuotedCommit,
): CommitFacts {
  const committed = new Set(files);
  const roots = new Set<string>();
  const edits = events.flatMap((event, position) => {
    if (event.kind !== "edit") return [];
    const steps = event.path.split(/[/\\]/);
    const depth = steps.findIndex((_, at) => committed.has(steps.slice(at).join("/")));
    if (depth < 0) return [];
    roots.add(steps.slice(0, depth).join("/"));
    return { position, event };
  });
  const changed = edits
    .slice(-MOST_EDITS)
    .map(({ event }) => [...event.added, ...event.removed].join("\n").slice(0, MOST_CHARACTERS_OF_AN_EDIT))
    .join("\n");
  const prose = message.replace(/^[A-Z][a-z]+(?:-[A-Za-z]+)+: .*$/gm, "").trim();
  const subject = readSubject(prose.split("\n", 1)[0] ?? "").description;
  return {
    subject,
    subjectWords: wordsOf(subject),
    messageWords: wordsOf(prose),
    edits: edits.map(({ position }) => position),
    names: namesOf(`${changed}\n${files.join("\n")}`),
    words: wordsOf(`${changed}\n${files.join("\n")}`),
    prompts: events.flatMap(({ kind }, position) => (kind === "prompted" ? position : [])),
    roots: [...roots],
  };
}
