export const HOOK_NAMES = ["prepare-commit-msg", "post-commit", "post-rewrite"] as const;
export type HookName = (typeof HOOK_NAMES)[number];

/**
 * - `local`: in `.git/hooks`, which finds the state beside it without starting git.
 * - `team`: in a committed file. A teammate's first commit links their clone; without whytrail it does nothing.
 * - `plain`: anywhere else, also in a folder that other repositories use, where it must do nothing.
 */
export type LineKind = "local" | "team" | "plain";

const MARK = " # added by whytrail";
const LAUNCH = '"$whytrail_dir/launch.sh"';

/** The line that runs whytrail from a hook. Teams commit it, so every later release must go on honouring it. */
export function hookCommand(hook: HookName, kind: LineKind): string {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is sh
  const folder = kind === "local" ? "${0%/*}/.." : "$(git rev-parse --git-common-dir)";
  const link = kind === "team" ? `[ -f ${LAUNCH} ] || whytrail link </dev/null >/dev/null 2>&1 || :; ` : "";
  return `whytrail_hook=${hook} whytrail_dir="${folder}/whytrail"; ${link}[ ! -f ${LAUNCH} ] || . ${LAUNCH}`;
}

export const hookLine = (hook: HookName, kind: LineKind): string => `${hookCommand(hook, kind)}${MARK}\n`;

const isOurLine = (line: string): boolean => line.includes("whytrail_hook=") && line.trimEnd().endsWith(MARK);

export const hasOurLine = (script: string | undefined): boolean =>
  script?.split("\n").some(isOurLine) ?? false;

export function withoutOurLine(script: string): string {
  return script
    .split(/(?<=\n)/)
    .filter((line) => !isOurLine(line))
    .join("");
}

/** Ours goes first, since what follows may push or exit; but after husky 8's preamble, which runs the file twice. */
export function withOurLine(script: string, line: string): string {
  const lines = withoutOurLine(script).split(/(?<=\n)/);
  const isPreamble = (text: string, at: number): boolean =>
    text.endsWith("\n") && ((at === 0 && text.startsWith("#!")) || /^\. .*_\/husky\.sh/.test(text));
  return lines.toSpliced(lines.findLastIndex(isPreamble) + 1, 0, line).join("");
}
