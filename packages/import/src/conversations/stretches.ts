import type { ConversationEvent } from "@whytrail/coding-agents";
import { stretchOfCommit } from "@whytrail/conversations";
import { type Repo, readDiffs } from "@whytrail/git";
import { editDiffSettings } from "./commits.ts";
import { editKey } from "./find-matches.ts";
import type { Match } from "./match.ts";
import type { PastConversation } from "./past-conversation.ts";

export interface MatchedStretch {
  match: Match;
  events: ConversationEvent[];
  /** All that the commit changed. */
  files: string[];
}

/** Reads a conversation again, and gives the part of it that made each commit. */
export async function* readStretches(
  repo: Repo,
  past: PastConversation,
  matches: readonly Match[],
): AsyncGenerator<MatchedStretch> {
  const wanted = new Set(matches.flatMap(({ editKeys }) => editKeys));
  const events: ConversationEvent[] = [];
  for (const event of past.newestFirst()) events.push(keepingLinesOf(wanted, event));
  events.reverse();
  const commits = matches.map((match) => ({ ...match.commit, match }));
  for await (const [{ match }, diff] of readDiffs(repo.root, commits, editDiffSettings)) {
    const own = new Set(match.editKeys);
    const stretch = stretchOfCommit(
      events.map((event) => keepingLinesOf(own, event)),
      diff,
      match.folder,
    );
    if (stretch) yield { match, events: stretch.events, files: diff.files.map(({ path }) => path) };
  }
}

/** Any other edit still parts one piece of work from the next, but proves nothing. */
function keepingLinesOf(keys: ReadonlySet<string>, event: ConversationEvent): ConversationEvent {
  return event.kind === "edit" && !keys.has(editKey(event)) ? { ...event, added: [], removed: [] } : event;
}
