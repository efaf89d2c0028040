import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { HookName } from "../hooks/line.ts";

const LIMIT_MS = 10_000;

/** Shell words that start no program and change no file. */
const INERT =
  /^(?:(?:if|then|elif|else|!|\{)\s+)*(?:$|\w+=\S*$|(?:then|else|fi|\}|exit|return|true|false|:|\[|test|set|export|unset|echo|printf)(?:\s|$))/;
/** What hook managers put above our line: husky 8's preamble, and the script of Git LFS. */
const MANAGERS = /^\. .*_\/husky\.sh"?$|^command -v git-lfs |^git lfs [a-z-]+ "\$@"$/;

/** Whether a line above ours can be run without doing any of the user's work. */
export function isSafeToRun(line: string): boolean {
  const text = line.trim();
  if (text.startsWith("#") || MANAGERS.test(text)) return true;
  if (/\$\(|[`<>\\]/.test(text.replaceAll(">&2", ""))) return false;
  return text
    .replaceAll(">&2", "")
    .split(/[;&|]/)
    .every((command) => INERT.test(command.trim()));
}

/** Whether a line above ours can keep some commits from it, and let a probe through. */
export const isConditional = (line: string): boolean =>
  !/^\s*#/.test(line) && !MANAGERS.test(line.trim()) && /\b(?:if|exit|return)\b|&&|\|\||\{\s*$/.test(line);

/** The script with only our line and harmless ones left, so that a run which passes our line by does no work. */
export function withoutJobs(lines: string[], ours: number): string {
  const isKept = (line: string): boolean => isSafeToRun(line) && !MANAGERS.test(line.trim());
  // Our line must not link the clone either.
  return [
    "whytrail() { return 1; }",
    ...lines.map((line, at) => (at === ours || isKept(line) ? line : ":")),
  ].join("\n");
}

/**
 * Runs a command with WHYTRAIL_PROBE set, at which run.sh prints the token and ends the hook. True if the token came
 * back.
 */
export function answersProbe(
  root: string,
  hook: HookName,
  command: string,
  args: string[],
): Promise<boolean> {
  const token = randomUUID();
  const { WHYTRAIL: _off, HUSKY: _husky, LEFTHOOK: _lefthook, ...env } = process.env;
  return new Promise((resolve) => {
    const child = spawn(command, args, {
      cwd: root,
      env: { ...env, WHYTRAIL_PROBE: token },
      stdio: ["ignore", "pipe", "ignore"],
      timeout: LIMIT_MS,
      windowsHide: true,
    });
    let said = "";
    child.stdout.on("data", (chunk) => {
      said += chunk;
    });
    child.on("error", () => resolve(false));
    child.on("close", () => resolve(said.includes(`${token} ${hook}\n`)));
  });
}
