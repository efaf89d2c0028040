import { statSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { findProgram, pathWithin } from "@whytrail/system";
import { hookChain } from "../hooks/chain.ts";
import type { HookSetup } from "../hooks/detect.ts";
import { isExecutable, readHook } from "../hooks/folder.ts";
import { HUSKY_STUB, hasWorkingRunner } from "../hooks/husky.ts";
import { RC_CALL, runsOurRc } from "../hooks/lefthook.ts";
import { type HookName, INDEX_HOOK, isOurLine, isWrittenByUs } from "../hooks/line.ts";
import { isGeneratedHook, missingShell, withWorkingShell } from "../hooks/script.ts";
import { stampTime } from "../hooks/stamp.ts";
import { answersProbe, isConditional, isSafeToRun, withoutJobs } from "./probe.ts";

export interface Obstacle {
  detail: string;
  /** A step for the user, where `--fix` cannot mend it. */
  advice?: string;
  /** The line may well be reached, but only running the user's commands could show it. */
  isDoubt?: boolean;
}

function whyNotStarted(path: string, shown: string): Obstacle | undefined {
  const text = readHook(path);
  if (text === undefined) return { detail: `there is no ${shown}` };
  if (!isExecutable(path)) return { detail: `${shown} is not executable` };
  // Git for Windows reads the first line itself. Elsewhere the system looks for "sh\r".
  if (process.platform !== "win32" && /^(#![^\n]*| +)\r\n/.test(text))
    return { detail: `${shown} has CRLF line ends` };
  const shell = missingShell(text);
  if (!shell) return undefined;
  const detail = `${shown} needs ${shell}, which is missing`;
  return withWorkingShell(text) === text
    ? { detail, advice: `Install ${shell}, or name another shell in the first line of ${shown}.` }
    : { detail };
}

/** What can be told by reading the line and those above it. */
function whyNotSafe(line: string, above: string[], shown: string): Obstacle | undefined {
  if (/^\s*#/.test(line)) return { detail: `whytrail's line in ${shown} is commented out` };
  if (above.some((command) => /^(exit\b|exec [^<>\d])/.test(command)))
    return { detail: `${shown} ends above whytrail's line` };
  if (line !== RC_CALL && !isWrittenByUs(line))
    return { detail: `whytrail's line in ${shown} is not as \`init\` writes it` };
  if (above.every(isSafeToRun)) return undefined;
  return { detail: `${shown} has commands above whytrail's line, which doctor does not run`, isDoubt: true };
}

/** Follows the path that git takes, and then runs the hook as far as our line. */
export async function whyNotReached(
  repo: Repo,
  setup: HookSetup,
  hook: HookName,
): Promise<Obstacle | undefined> {
  const shown = (path: string): string => pathWithin(repo.root, path) ?? path;
  const [entry, script = entry] = hookChain(repo, setup, hook);
  const isHusky = script !== entry && setup.husky?.isActive;
  const unstarted = whyNotStarted(entry, shown(entry));
  if (unstarted) return unstarted;
  if (isHusky && !HUSKY_STUB.test(readHook(entry) ?? ""))
    return { detail: `${shown(entry)} is not as husky wrote it` };
  if (isHusky && !hasWorkingRunner(setup.folder))
    return { detail: `${shown(join(setup.folder, "h"))} is not as husky wrote it` };

  const text = readHook(script) ?? "";
  const lines = text.split("\n");
  const hasRc = runsOurRc(repo.root, text);
  const at = lines.findIndex((line) => isOurLine(line) || (hasRc && line === RC_CALL));
  const line = lines[at];
  if (line === undefined) {
    // Another tool has just written the hook, and the next write of the index brings our line back.
    const isRestored = isGeneratedHook(readHook(entry) ?? "") && statSync(entry).mtimeMs >= stampTime(repo);
    if (isRestored && hook !== INDEX_HOOK && !(await whyNotReached(repo, setup, INDEX_HOOK)))
      return undefined;
    return { detail: `${shown(script)} lacks whytrail's line` };
  }
  const above = lines.slice(0, at);
  const legacy = script !== entry && !isHusky ? whyNotStarted(script, shown(script)) : undefined;
  const obstacle = legacy ?? whyNotSafe(line, above, shown(script));
  if (obstacle) return obstacle;

  const shell = findProgram("sh", process.env);
  // On Windows, git's own sh is often not on PATH.
  if (!shell) return undefined;
  const answers = (command: string, name = script): Promise<boolean> =>
    answersProbe(repo.root, hook, shell, ["-c", command, name]);
  // Without the jobs first: a line that did not answer would let the hook go on to them.
  if (!(await answers(withoutJobs(lines, at))))
    return (await answers(withoutJobs([line], 0)))
      ? { detail: `${shown(script)} does not get as far as whytrail's line` }
      : { detail: `whytrail's line in ${shown(script)} does not lead to whytrail` };
  if (line !== RC_CALL && above.some(isConditional))
    return { detail: `${shown(script)} reaches whytrail's line only on a condition`, isDoubt: true };
  // Like git, sh runs a script that has no `#!` line itself. The framework's script would go on to the user's hooks.
  if (await answers('exec "$0"', isHusky ? entry : script)) return undefined;
  const advice = setup.husky
    ? "See whether husky's init.sh, or ~/.huskyrc, sets HUSKY=0 or WHYTRAIL=0, or exits."
    : `Run ${shown(entry)} by hand to see why it cannot start.`;
  return { detail: `${shown(script)} does not get as far as whytrail's line`, advice };
}
