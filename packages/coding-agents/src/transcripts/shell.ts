import type { ConversationEvent } from "../transcript-types.ts";
import { absolute, edit, editsInPatch, linesOf } from "./edits.ts";
import { type ShellCommand, shellCommands } from "./shell-script.ts";

export interface ShellResult {
  /** It ended, with the status 0. */
  isOk: boolean;
  output: string;
}

/** What git prints for a new commit, such as `[main (root-commit) 1a2b3c4] Subject`. */
const COMMIT_SUMMARY = /\[[^[\]\n]{1,300} [0-9a-f]{7,64}\] /;
const BEFORE_PROGRAM = /^(?:\w+=|(?:env|command|time|exec|then|do|else|\{)$)/;
const GIT_OPTION_WITH_VALUE = /^(?:-[cC]|--git-dir|--work-tree|--namespace)$/;
const EXPANDS = /^~|[$`]/;

/** Most commands can be passed over without a look at their result. */
export const mayEditOrCommit = (script: string): boolean => /commit|<<|apply_?patch/.test(script);

function isCommit(program: string, args: string[]): boolean {
  if (program !== "git" && program !== "whytrail") return false;
  const subcommand = args.find((arg, i) => arg[0] !== "-" && !GIT_OPTION_WITH_VALUE.test(args[i - 1] ?? ""));
  return subcommand === "commit" && !args.some((arg) => /^(?:--dry-run|--help|-h)$/.test(arg));
}

/** The files that get a command's here-document as it is. */
function filesWritten(program: string, args: string[], { output }: ShellCommand): string[] {
  const names = program === "tee" ? args.filter((arg) => arg[0] !== "-") : [];
  if (program === "cat" && args.length === 0 && output) names.push(output);
  return names.filter((name) => !EXPANDS.test(name));
}

/** The commits that a script made, and its edits through a here-document or `apply_patch`. */
export function shellEvents(
  script: string,
  cwd: string | undefined,
  result: ShellResult,
): ConversationEvent[] {
  const commands = shellCommands(script);
  // The script's status speaks only for the commands in its last chain of `&&`.
  const lastChain = commands.findLastIndex(
    ({ next }, i) => next !== "&&" && (i < commands.length - 1 || next === "&"),
  );
  const showsCommit = COMMIT_SUMMARY.test(result.output);
  const outerFolders: (string | undefined)[] = [];
  let folder = cwd;
  return commands.flatMap((command, i): ConversationEvent[] => {
    const start = command.words.findIndex((word) => !BEFORE_PROGRAM.test(word));
    const [path = "", ...args] = start < 0 ? [] : command.words.slice(start);
    const program = path.slice(path.lastIndexOf("/") + 1);
    const here = folder;
    if (program === "cd") {
      const target = args.at(-1) ?? "-";
      const isKnown = target !== "-" && !EXPANDS.test(target) && (folder?.length ?? 0) < 4096;
      folder = isKnown ? absolute(target, folder) : undefined;
    }
    if (command.next === "(") outerFolders.push(folder);
    if (command.next === ")") folder = outerFolders.pop();

    if (isCommit(program, args)) {
      const isSure = result.isOk && i > lastChain && commands[i - 1]?.next !== "||";
      return showsCommit || isSure ? [{ kind: "committed" }] : [];
    }
    if (/^apply_?patch$/.test(program))
      return result.output.includes("Success. Updated")
        ? editsInPatch(command.input ?? args[0] ?? "", here)
        : [];
    if (!result.isOk || command.input === undefined) return [];
    const added = linesOf(command.input);
    return filesWritten(program, args, command).flatMap((name) => edit(name, here, { added, removed: [] }));
  });
}
