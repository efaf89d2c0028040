import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  addNote,
  NOTES_BYTES,
  type NoteInput,
  noteBytes,
  readConversationIds,
  storeSuperseded,
} from "@whytrail/capture";
import { isEntryId } from "@whytrail/extract";
import { findRepo, type Repo } from "@whytrail/git";
import { getEntry } from "@whytrail/search";
import { whyNoteIsNotTaken } from "@whytrail/setup";
import { type Command, InvalidArgumentError } from "commander";
import { examples, workingDir } from "../command.ts";
import { describeSuperseded, findSuperseded } from "../entries/superseded.ts";
import { keepAbandoned } from "../notes/abandoned.ts";
import { readNoteText, repoPath } from "../notes/arguments.ts";
import { logToCommit } from "../notes/late-note.ts";
import { NOTHING_NOTED, saysNothing } from "../notes/no-answer.ts";
import { print, printable, printJson, tell } from "../output.ts";

type Options = Omit<NoteInput, "tests" | "text" | "files" | "supersedes"> & {
  supersedes?: string[];
  file?: string[];
  abandoned?: boolean;
  commit?: string;
  json?: boolean;
};

export function registerLog(program: Command): void {
  program
    .command("log")
    .summary("note a decision or a bug about the work in hand")
    .description(
      "Note a decision or a bug. The note is redacted, and the commit of the work in hand stores it.",
    )
    .argument("[text...]", 'free text or labelled lines; "-" reads them from stdin')
    .option("--decision <text>", "what was chosen", once)
    .option("--reason <text>", "why", once)
    .option("--rejected <option>", 'an alternative, or "option | why not" (repeatable)', repeated)
    .option("--risk <text>", "what could go wrong", once)
    .option(
      "--supersedes <ref>",
      "the decision that this replaces, or its entry or commit (repeatable)",
      entryIds,
    )
    .option(
      "--abandoned",
      "keep a failed experiment as an entry of its own: say what was tried, and why it failed",
    )
    .option("--bug <text>", "the symptom", once)
    .option("--cause <text>", "its root cause", once)
    .option("--fix <text>", "what fixed it", once)
    .option("--lesson <text>", "what to remember", once)
    .option("--file <path>", "wait for a commit of this file or folder (repeatable)", paths)
    .option("--commit <rev>", "add it to that commit's entry instead; an entry's id works too", once)
    .option("--json", "print the note as JSON; with --commit, the revised entry")
    .addHelpText(
      "after",
      examples(
        'whytrail log "Keep jobs in Postgres, because one backup covers both"',
        'whytrail log --decision "Poll every 5 s" --reason "proxies drop idle sockets" \\',
        '  --rejected "WebSockets | need sticky sessions" --file src/poll.ts',
        'whytrail log --bug "Double charge" --cause "retry without a key" --fix "send one"',
        'whytrail log --commit HEAD~3 "Pinned because 2.0 drops Node 20"',
        'whytrail log --abandoned "Tried Redis for sessions, but failover lost them"',
        "whytrail log - < design.md",
      ),
    )
    .action(log);
}

async function log(
  words: string[],
  { file = [], supersedes: named = [], abandoned, commit: revision, json, ...fields }: Options,
  command: Command,
): Promise<void> {
  if (words.length > 1 && words[0] === "-") command.error('error: give either "-" or the text, not both');
  if (abandoned && revision !== undefined)
    command.error("error: an abandoned experiment belongs to no --commit");
  const isBlank = (value: string | readonly string[] | undefined): boolean => !String(value ?? "").trim();
  const cwd = workingDir(command);
  const repo = await findRepo(cwd);
  const files = file.map(
    (path) =>
      repoPath(repo, cwd, path) ?? command.error(`error: ${printable(path)} is outside the repository`),
  );
  const text = words[0] === "-" ? await readNoteText(process.stdin) : words.join(" ");
  if ([text, named, ...Object.values(fields)].every(isBlank)) {
    command.error("error: nothing to note. Give the text, or --decision or --bug");
  }
  if (saysNothing({ ...fields, text, supersedes: named })) {
    if (json) printJson(revision === undefined ? { notes: [] } : []);
    else print(NOTHING_NOTED);
    return;
  }
  const supersedes: string[] = [];
  for (const typed of named) supersedes.push(...(await lastingRefs(repo, typed, { ...fields, text })));
  if (abandoned) {
    const { entry, said } = await keepAbandoned(repo, { ...fields, text, files, supersedes });
    return json ? printJson([entry]) : print(said);
  }
  if (revision !== undefined)
    return logToCommit(repo, revision, { ...fields, text, files, supersedes }, json);
  const note = await addNote(repo, { ...fields, text, files, supersedes }, readConversationIds(process.env));
  const commit = note.files.length > 0 ? `commit of ${note.files.join(" or ")}` : "commit";
  if (json) printJson({ notes: [note] });
  if (noteBytes(note) > NOTES_BYTES) {
    tell(
      "Noted, but an entry holds 256 KB at most, so no commit will take this note. Shorten it in session.log.",
    );
  } else if (!json) {
    print(printable(`Noted for the next ${commit}.`));
  }
  const unhooked = await whyNoteIsNotTaken(repo);
  if (unhooked) tell(unhooked);
  for (const path of files.filter((path) => !existsSync(join(repo.root, path)))) {
    tell(`There is no ${path} in the work tree. The note waits until a commit adds or deletes it.`);
  }
  if (note.text.includes("[REDACTED]") && !JSON.stringify([text, fields]).includes("[REDACTED]")) {
    tell("A secret in the note was replaced by [REDACTED].");
  }
}

/** The refs of the decisions that are meant. Their entry is stored, so that its id outlives a rebase. */
async function lastingRefs(repo: Repo, typed: string, note: NoteInput): Promise<string[]> {
  // A note must not wait for a long history, nor be lost to an index that cannot be opened.
  if (!(await getEntry(repo.root, typed, { partial: true }).catch(() => undefined))) return [typed];
  const old = await findSuperseded(repo, typed, note);
  await storeSuperseded(repo, old.entry);
  tell(describeSuperseded(old));
  return old.refs;
}

/** Commander would keep the last value, and lose the others in silence. */
function once(value: string, previous: string | undefined): string {
  if (previous === undefined) return value;
  throw new InvalidArgumentError("Give it once, and log a second note for the other.");
}

function repeated(value: string, previous: string[] = []): string[] {
  return [...previous, value];
}

function paths(value: string, previous: string[] = []): string[] {
  if (!value) throw new InvalidArgumentError("Give a path.");
  return [...previous, value];
}

function entryIds(value: string, previous: string[] = []): string[] {
  const ids = value.trim().split(/[\s,]+/);
  if (ids.every(isEntryId)) return [...previous, ...ids];
  throw new InvalidArgumentError(
    "Give a decision's ref, an entry's id or its commit's SHA, or 6 or more characters of one, as `whytrail history` shows.",
  );
}
