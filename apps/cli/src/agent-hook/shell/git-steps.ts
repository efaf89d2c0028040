import { parseArgs } from "node:util";
import { type CommitOptions, parseGitCommand, readCommitOptions } from "@whytrail/git";
import { fileText, type ProgramCall, pathFrom, readCommandLine } from "./read-line.ts";
import { joinKnown, type Known } from "./words.ts";

interface Step {
  cwd: string;
  /** Pathspecs. */
  paths: string[];
  written: ProgramCall["written"];
}

export interface StageStep extends Step {
  kind: "add" | "remove" | "unstage";
  trackedOnly?: boolean;
  force?: boolean;
}

export interface CommitStep extends Step {
  kind: "commit";
  options: CommitOptions;
  /** Undefined when the line does not tell it. */
  message: Known;
  /** Whether `whytrail log` runs between the line's previous commit and this one. */
  isLogged: boolean;
  /** Whether only running the line would tell what the commit holds. */
  isUncertain: boolean;
}

export type GitStep = StageStep | CommitStep;

/** Stands for an argument that is not known. No real argument holds a NUL. */
const UNKNOWN = "\0";
const PREVIEWS = ["dry-run", "short", "porcelain", "long", "null"];
const CHANGES_THE_WORK = /^(?:merge|rebase|cherry-pick|revert|am|apply|pull|stash|update-index|read-tree)$/;

/** What a command line would stage and commit, up to its last commit. Empty when it makes none. */
export function readGitSteps(line: string, cwd: string): GitStep[] {
  const steps: GitStep[] = [];
  let isLogged = false;
  let isUncertain = false;
  for (const call of readCommandLine(line, cwd)) {
    if (call.name === "whytrail" && call.args.includes("log"))
      isLogged ||= !call.args.some((arg) => /^(?:--commit|--help$|-h$)/.test(arg ?? ""));
    const git = call.name === "git" ? readGitCall(call) : undefined;
    if (!git) continue;
    const { name, args, folder } = git;
    if (folder === undefined) {
      isUncertain ||= name !== "commit";
      continue;
    }
    const place = { cwd: folder, written: call.written };
    if (name !== "commit") {
      const staging = readStaging(name, args);
      if (staging === "uncertain") isUncertain = true;
      else if (staging) steps.push({ ...place, ...staging });
      continue;
    }
    const options = readCommitOptions({ name, args, isExact: true });
    if (!options || PREVIEWS.some((preview) => isGiven(options, preview))) continue;
    if (call.variables.get("WHYTRAIL") === "0") continue;
    const paths = [...(options.get("--") ?? [])];
    isUncertain ||=
      paths.includes(UNKNOWN) ||
      ["patch", "interactive", "pathspec-from-file"].some((one) => isGiven(options, one));
    const message = readMessage(options, { ...call, cwd: folder });
    steps.push({ ...place, kind: "commit", paths, options, message, isLogged, isUncertain });
    isLogged = false;
  }
  return steps.slice(0, steps.findLastIndex(({ kind }) => kind === "commit") + 1);
}

export const isGiven = (options: CommitOptions, name: string): boolean => Boolean(options.get(name)?.length);

/** `folder` is undefined when the call may be about any repository or index. */
function readGitCall(call: ProgramCall): { name: string; args: string[]; folder: Known } | undefined {
  const words = call.args.map((arg) => arg ?? UNKNOWN);
  const command = parseGitCommand(["git", ...words], true);
  if (!command) return undefined;
  const before = call.args.slice(0, words.length - command.args.length - 1);
  let folder = call.cwd;
  for (const [at, word] of before.entries()) if (word === "-C") folder = pathFrom(folder, before[at + 1]);
  const isElsewhere =
    before.some((word) => /^--(?:git-dir|work-tree|help|version)/.test(word ?? "")) ||
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"].some((name) => call.variables.has(name));
  return { ...command, folder: isElsewhere ? undefined : folder };
}

function readMessage(options: CommitOptions, call: ProgramCall): Known {
  const file = options.get("file")?.at(-1);
  const known = (text: string): Known => (text === UNKNOWN ? undefined : text);
  const fromFile = (name: string): Known =>
    name === "-" || name === "/dev/stdin" ? call.stdin : fileText(call, known(name));
  const paragraphs = file === undefined ? (options.get("message") ?? []).map(known) : [fromFile(file)];
  if (paragraphs.length === 0) return undefined;
  const trailers = (options.get("trailer") ?? []).map((one) => known(one)?.replace(/^([\w-]+)=/, "$1: "));
  return joinKnown([...paragraphs, ...trailers], "\n\n");
}

/** Undefined for a command that leaves the index alone. */
function readStaging(
  name: string,
  args: string[],
): Omit<StageStep, "cwd" | "written"> | "uncertain" | undefined {
  if (CHANGES_THE_WORK.test(name)) return "uncertain";
  if (!/^(?:add|stage|rm|reset|restore|checkout)$/.test(name)) return undefined;
  const { values, positionals: paths } = parseArgs({ args, strict: false });
  const has = (...names: string[]): boolean => names.some((one) => one in values);
  if (name === "checkout")
    return has("b", "B") || (paths.length === 1 && !args.includes("--")) ? undefined : "uncertain";
  if (args.includes(UNKNOWN) || has("p", "patch", "i", "interactive", "e", "edit", "pathspec-from-file"))
    return "uncertain";
  if (has("n", "dry-run", "N", "intent-to-add")) return undefined;
  if (name === "rm") return { kind: "remove", paths };
  if (name === "restore")
    return has("S", "staged") && !has("W", "worktree", "s", "source")
      ? { kind: "unstage", paths }
      : "uncertain";
  if (name === "reset") {
    const named = paths[0] === "HEAD" ? paths.slice(1) : paths;
    const mayMoveHead = paths[0] !== "HEAD" && paths.length === 1 && !args.includes("--");
    if (mayMoveHead || has("soft", "hard", "keep", "merge")) return "uncertain";
    return { kind: "unstage", paths: named.length > 0 ? named : [":/"] };
  }
  const trackedOnly = has("u", "update");
  if (paths.length === 0 && !trackedOnly && !has("A", "all")) return undefined;
  return { kind: "add", paths: paths.length > 0 ? paths : [":/"], trackedOnly, force: has("f", "force") };
}
