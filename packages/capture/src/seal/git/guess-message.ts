import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Commit, cleanMessage, cleanupRulesFor } from "@whytrail/git";
import { type WriteContext, withSignOff } from "@whytrail/history";
import { readIfPresent } from "@whytrail/system";
import { type Caller, hasOption, isEdited, lastOption } from "./caller.ts";
import { findCommit } from "./commits.ts";

const asBytes = (text: string): string => Buffer.from(text).toString("latin1");

/**
 * What git is about to write to its message file, as latin1, going by its command line. Undefined when that cannot be
 * known: an editor or standard input will give it, or the system hides the command line.
 */
export async function guessMessage(
  context: WriteContext,
  caller: Caller,
  amended: Commit | undefined,
): Promise<string | undefined> {
  // Scripts and coding agents set an editor that changes nothing.
  const mayChange = isEdited(caller) && ![":", "true"].includes(process.env.GIT_EDITOR ?? "");
  if (!caller.options || mayChange || hasOption(caller, "squash")) return undefined;
  const given = await givenMessage(context, caller, amended);
  if (given === undefined) return undefined;
  const text = cleanMessage(given, cleanupRulesFor(given, false));
  // The sign-off is the committer's, who is the author in all but rare cases.
  const author = asBytes(`${process.env.GIT_AUTHOR_NAME} <${process.env.GIT_AUTHOR_EMAIL}>`);
  return text && hasOption(caller, "signoff") ? withSignOff(text, author) : text;
}

async function givenMessage(
  { repo, store }: WriteContext,
  caller: Caller,
  amended: Commit | undefined,
): Promise<string | undefined> {
  const typed = (caller.options?.get("message") ?? []).map(asBytes);
  const named = (revision: string): Promise<Commit | undefined> => findCommit(store, `${revision}^{commit}`);
  const [file, fixup] = [lastOption(caller, "file"), lastOption(caller, "fixup")];
  const reused = lastOption(caller, "reuse-message") ?? lastOption(caller, "reedit-message");
  if (fixup) {
    const subject = (await named(fixup))?.rawMessage.split("\n\n")[0]?.trimEnd().replaceAll("\n", " ");
    return subject && [`fixup! ${subject}`, ...typed].join("\n\n");
  }
  // Where the system gives the command line without its quoting, a path cannot be told from the message's last word.
  if (typed.length > 0) return caller.command?.isExact || !isPathLimited() ? typed.join("\n\n") : undefined;
  if (file) return readMessageFile(messagePath(repo.root, file));
  if (reused) return (await named(reused))?.rawMessage;
  if (amended) return amended.rawMessage;
  const prepared = ["SQUASH_MSG", "MERGE_MSG"].flatMap(
    (name) => readIfPresent(join(repo.gitDir, name)) ?? [],
  );
  return prepared.length > 0 ? Buffer.concat(prepared).toString("latin1") : undefined;
}

/** Git commits named paths from an index of their own. */
const isPathLimited = (): boolean => /next-index-\d+\.lock$/.test(process.env.GIT_INDEX_FILE ?? "");

export function messagePath(root: string, file: string): string {
  return file === "-" ? "/dev/stdin" : resolve(root, process.env.GIT_PREFIX ?? "", file);
}

/**
 * Only a regular file is read: reading a pipe would take the message from git, and /dev/fd would name this process's
 * own descriptors.
 */
function readMessageFile(path: string): string | undefined {
  const isFile =
    !/^\/(dev\/(stdin|fd)|proc)\b/.test(path) && statSync(path, { throwIfNoEntry: false })?.isFile();
  return isFile ? readFileSync(path, "latin1") : undefined;
}
