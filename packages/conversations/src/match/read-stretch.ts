import {
  type Conversation,
  type ConversationEvent,
  eventsNewestFirst,
  type TranscriptFormat,
} from "@whytrail/coding-agents";
import type { ChangedFile } from "./changed-lines.ts";
import { type Stretch, stretchOfCommit } from "./stretch.ts";

const MAX_BYTES = 8 * 1024 * 1024;
/** Turns from before `since` are read too, since a stash or a formatter makes an old edit look new. */
const OLD_TURNS_TO_FIND = 4;
const OLD_TURNS_TO_COMPLETE = 32;

const nameOf = (path: string): string =>
  path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1).normalize();

/** A commit's files. Lines that its diff left out are read only for a file that some conversation edited. */
export class CommitFiles {
  readonly #byPath: Map<string, ChangedFile>;
  readonly #asked = new Set<string>();
  readonly #readLines: (files: ChangedFile[]) => Promise<ChangedFile[]>;

  constructor(files: readonly ChangedFile[], readLines: (files: ChangedFile[]) => Promise<ChangedFile[]>) {
    this.#byPath = new Map(files.map((file) => [file.path, file]));
    this.#readLines = readLines;
  }

  async editedIn(events: readonly ConversationEvent[]): Promise<ChangedFile[]> {
    const names = new Set(events.flatMap((event) => (event.kind === "edit" ? nameOf(event.path) : [])));
    const edited = (): ChangedFile[] =>
      [...this.#byPath.values()].filter(
        ({ path, oldPath = path }) => names.has(nameOf(path)) || names.has(nameOf(oldPath)),
      );
    const unread = edited().filter(({ partial, path }) => partial && !this.#asked.has(path));
    for (const { path } of unread) this.#asked.add(path);
    for (const file of unread.length > 0 ? await this.#readLines(unread) : [])
      this.#byPath.set(file.path, file);
    return edited();
  }
}

/** Reads a conversation from its end, only as far back as the commit's stretch can reach. */
export async function readStretch(
  format: TranscriptFormat,
  conversation: Conversation,
  commit: { files: CommitFiles; roots: readonly string[] | undefined; since: number },
): Promise<Stretch | undefined> {
  const newestFirst: ConversationEvent[] = [];
  const stretchSoFar = async (): Promise<Stretch | undefined> => {
    const events = newestFirst.toReversed();
    return stretchOfCommit(events, { files: await commit.files.editedIn(events) }, commit.roots);
  };
  let [oldTurns, nextLook] = [0, 1];
  for (const event of eventsNewestFirst(format, conversation, { maxBytes: MAX_BYTES })) {
    newestFirst.push(event);
    const startsTurn = event.kind === "prompted" || event.kind === "committed";
    if (!startsTurn || (event.at ?? 0) >= commit.since || ++oldTurns < nextLook) continue;
    const stretch = await stretchSoFar();
    if (stretch?.isWhole || oldTurns >= (stretch ? OLD_TURNS_TO_COMPLETE : OLD_TURNS_TO_FIND)) return stretch;
    nextLook *= 2;
  }
  return stretchSoFar();
}
