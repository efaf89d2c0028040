import { CODING_AGENTS, type Conversation, type TranscriptFormat } from "@whytrail/coding-agents";
import { type Environment, isInside } from "@whytrail/system";
import type { ChangedFile } from "./changed-lines.ts";
import { CommitFiles, readStretch } from "./read-stretch.ts";
import type { Stretch } from "./stretch.ts";

export interface WantedCommit {
  files: readonly ChangedFile[];
  /** Reads the lines of files that are `partial`. */
  readLines(files: ChangedFile[]): Promise<ChangedFile[]>;
  /** The repository's worktrees. */
  roots: readonly string[];
  /** Its edits were most likely made after this time. */
  since: number;
  env: Environment;
  /** A conversation that cannot be read costs only its own stretch. */
  onFault(fault: unknown): void;
}

export interface ConversationStretch extends Stretch {
  conversation: { agent: string; id: string };
  /** Other conversations that wrote the very same lines. */
  rivals: Stretch[];
}

interface Candidate {
  agent: string;
  format: TranscriptFormat;
  conversation: Conversation;
}

const DAY_MS = 86_400_000;
// These bound the search. They never choose a conversation.
const EARLIER_MS = 3 * DAY_MS;
const OLDEST_MS = 30 * DAY_MS;
const MAX_CONVERSATIONS = 20;
const MAX_EARLIER_CONVERSATIONS = 3;

/** The conversations that made a commit, each with its part. Those named in the environment are tried first. */
export async function findStretches(wanted: WantedCommit): Promise<ConversationStretch[]> {
  if (wanted.files.length === 0) return [];
  const files = new CommitFiles(wanted.files, wanted.readLines);
  const read = async (
    candidates: Candidate[],
    roots: readonly string[] | undefined,
  ): Promise<ConversationStretch[]> => {
    const stretches: ConversationStretch[] = [];
    for (const { agent, format, conversation } of candidates) {
      const stretch = await readStretch(format, conversation, { files, roots, since: wanted.since }).catch(
        wanted.onFault,
      );
      if (stretch) stretches.push({ ...stretch, conversation: { agent, id: conversation.id }, rivals: [] });
    }
    return withoutOutdone(stretches);
  };
  // The one that commits may have edited under any path, as before the repository was moved.
  const named = namedConversations(wanted.env);
  const own = await read(named, undefined);
  if (own.length > 0) return own;
  const isTried = ({ conversation }: Candidate): boolean =>
    named.some((one) => one.conversation.id === conversation.id);
  return read(
    nearbyConversations(wanted).filter((one) => !isTried(one)),
    wanted.roots,
  );
}

/** An agent that another one started has the ids of both. */
function namedConversations(env: Environment): Candidate[] {
  return Object.values(CODING_AGENTS).flatMap(({ name, variables, transcripts }) => {
    const id = variables.conversation && env[variables.conversation];
    const conversation = id && transcripts?.find(id, env);
    return transcripts && conversation ? { agent: name, format: transcripts, conversation } : [];
  });
}

/** Those that were started in one of the worktrees or above one, and were still going at about the time of the edits. */
function nearbyConversations({ roots, since, env }: WantedCommit): Candidate[] {
  const isNear = ({ folder }: Conversation): boolean =>
    folder === undefined || roots.some((root) => isInside(root, folder) || isInside(folder, root));
  const options = { since: Math.max(since - EARLIER_MS, Date.now() - OLDEST_MS) };
  const near = Object.values(CODING_AGENTS)
    .flatMap(({ name, transcripts: format }) =>
      format
        ? format
            .list(env, options)
            .filter(isNear)
            .map((conversation) => ({ agent: name, format, conversation }))
        : [],
    )
    .sort((a, b) => b.conversation.modified - a.conversation.modified);
  const current = near.filter(({ conversation }) => conversation.modified >= since).length;
  return near.slice(0, Math.min(current + MAX_EARLIER_CONVERSATIONS, MAX_CONVERSATIONS));
}

/** Leaves out a conversation whose lines were all written by another too, as an attempt that was thrown away. */
function withoutOutdone(stretches: readonly ConversationStretch[]): ConversationStretch[] {
  const kept: { stretch: ConversationStretch; lines: Set<string> }[] = [];
  for (const stretch of stretches.toSorted((a, b) => b.lines.length - a.lines.length)) {
    const better = kept.find(({ lines }) => stretch.lines.every((line) => lines.has(line)));
    if (!better) kept.push({ stretch, lines: new Set(stretch.lines) });
    else if (better.lines.size === stretch.lines.length) better.stretch.rivals.push(stretch);
  }
  return kept.map(({ stretch }) => stretch);
}
