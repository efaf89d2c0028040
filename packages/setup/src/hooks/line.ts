/** Without any of these, commits are not recorded in full. */
export const HOOK_NAMES = [
  "pre-commit",
  "prepare-commit-msg",
  "commit-msg",
  "post-commit",
  "post-rewrite",
] as const;
/**
 * Optional: it notices resets and restores. It runs at every write of the index, so it is never committed and no hook
 * manager runs it.
 */
export const INDEX_HOOK = "post-index-change";
export const ALL_HOOKS = [...HOOK_NAMES, INDEX_HOOK] as const;
export type HookName = (typeof ALL_HOOKS)[number];

/**
 * - `local`: in `.git/hooks`, which finds the state beside it.
 * - `team`: in a committed file. A teammate's first commit links their clone; without whytrail it does nothing.
 * - `plain`: anywhere else, also in a folder that other repositories use, where it must do nothing.
 */
export type LineKind = "local" | "team" | "plain";

export const LINE_MARK = " # added by whytrail";
const LAUNCH = '"$whytrail_dir/launch.sh"';
const STATE_BESIDE_HOOKS = `whytrail_dir="\${0%/*}/../whytrail"`;
const STATE_FROM_GIT = `whytrail_dir=.git/whytrail; [ -z "\${GIT_DIR-}" ] && [ -d .git ] || whytrail_dir="$(git rev-parse --git-common-dir)/whytrail"`;

/**
 * Runs whytrail for the hook in `whytrail_hook`. Teams commit it, so every later release must go on honouring it. It
 * must work with a bare PATH, never call `npx`, and let the commit through when Node or whytrail is gone.
 */
export function launchCommand(kind: LineKind): string {
  const link = kind === "team" ? `[ -f ${LAUNCH} ] || whytrail link </dev/null >/dev/null 2>&1 || :; ` : "";
  return `${kind === "local" ? STATE_BESIDE_HOOKS : STATE_FROM_GIT}; ${link}[ ! -f ${LAUNCH} ] || . ${LAUNCH}`;
}

export function hookLine(hook: HookName, kind: LineKind): string {
  // A teammate's older whytrail has no work for these two hooks, and skips a name with this prefix.
  const prefix = kind === "team" && (hook === "pre-commit" || hook === "commit-msg") ? "v2/" : "";
  const status = hook === "pre-commit" ? " whytrail_status=$?" : "";
  return `whytrail_hook=${prefix}${hook}${status} ${launchCommand(kind)}${LINE_MARK}\n`;
}

export const isOurLine = (line: string): boolean =>
  line.includes("whytrail_hook=") && line.trimEnd().endsWith(LINE_MARK);

export const hasOurLine = (script: string | undefined): boolean =>
  script?.split("\n").some(isOurLine) ?? false;

const WANTS_COMMAND = /(?:(?:^|[\s;])(?:then|else|do|\{)|&&|\|\|)\s*$/;

/** Where someone has made it the command of a block or a condition, `:` takes its place, so that the script still runs. */
export function withoutOurLine(script: string): string {
  const kept: string[] = [];
  for (const line of script.split(/(?<=\n)/)) {
    if (!isOurLine(line)) kept.push(line);
    else if (
      !/^\s*#/.test(line) &&
      WANTS_COMMAND.test(kept.findLast((text) => /^\s*[^#\s]/.test(text)) ?? "")
    )
      kept.push(line.replace(/\S.*/, ":"));
  }
  return kept.join("");
}

/** Ours goes first, since what follows may push or exit; but after husky 8's preamble, which runs the file twice. */
export function withOurLine(script: string, line: string): string {
  const lines = withoutOurLine(script).split(/(?<=\n)/);
  const isPreamble = (text: string, at: number): boolean =>
    text.endsWith("\n") && ((at === 0 && text.startsWith("#!")) || /^\. .*_\/husky\.sh/.test(text));
  return lines.toSpliced(lines.findLastIndex(isPreamble) + 1, 0, line).join("");
}

/** Whether a marked line is unedited, and so holds no command of the user's. */
export const isWrittenByUs = (line: string): boolean =>
  ALL_HOOKS.some((hook) =>
    (["local", "team", "plain"] as const).some((kind) => hookLine(hook, kind).trim() === line.trim()),
  );
