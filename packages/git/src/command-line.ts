import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** What a running git was asked to do. */
export interface GitCommand {
  name: string;
  args: string[];
  /** False when the arguments came joined by spaces, so that one with a space in it is in pieces. */
  isExact: boolean;
}

const TAKES_A_VALUE = /^(-[Cc]|--(git-dir|work-tree|namespace|super-prefix|config-env|attr-source))$/;

/** Undefined where the system hides it. Linux gives the arguments exactly; elsewhere `ps` gives one line. */
export function readGitCommand(pid: number): GitCommand | undefined {
  try {
    return parseGitCommand(readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0").slice(0, -1), true);
  } catch {
    const { stdout } = spawnSync("/bin/ps", ["-ww", "-o", "args=", "-p", String(pid)], { encoding: "utf8" });
    return stdout ? commandFromPs(stdout) : undefined;
  }
}

/** BSD's `ps` shows a line break or a tab in octal. */
export function commandFromPs(line: string): GitCommand | undefined {
  const text = line.replace(/\n$/, "").replaceAll("\\012", "\n").replaceAll("\\011", "\t");
  return parseGitCommand(text.split(" "), false);
}

export function parseGitCommand(argv: readonly string[], isExact: boolean): GitCommand | undefined {
  let at = 1;
  while (argv[at]?.startsWith("-")) at += TAKES_A_VALUE.test(argv[at] ?? "") ? 2 : 1;
  const name = argv[at];
  // When the arguments were split at spaces, part of a path or a setting could be mistaken for the subcommand.
  const isPlausible = isExact || ["commit", "merge", "cherry-pick", "revert"].includes(name ?? "");
  return name && isPlausible ? { name, args: argv.slice(at + 1), isExact } : undefined;
}
