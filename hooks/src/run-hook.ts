import { appendFileSync, statSync, writeSync } from "node:fs";
import { type HookReport, hookLines } from "@whytrail/capture";
import type { Repo } from "@whytrail/git";
import { HOOK_LOG, projectRedactor, statePath } from "@whytrail/history";
import { createRedactor, type Redactor } from "@whytrail/redact";
import { errorMessage, renameWithRetry } from "@whytrail/system";

const STDERR = 2;
/** The shims know these. Node uses neither by itself. */
const STOP_THE_COMMIT = 75;
const FAILED = 70;
const MAX_LOG_BYTES = 256 * 1024;

/** Runs a hook so that whatever goes wrong, the user gets one line, and the log gets the rest. */
export async function runHook(
  repo: Repo,
  name: string,
  hook: (repo: Repo) => Promise<HookReport>,
): Promise<never> {
  // What an earlier hook could not do, post-commit tries again.
  const isLast = name === "post-commit" || name === "post-rewrite";
  const fail = (fault: unknown): never => {
    const line = `could not record the entry (${errorMessage(fault)}). The commit and your notes are safe`;
    return finish({ lines: isLast ? [line] : [], faults: [fault] }, FAILED);
  };
  const finish = (
    { lines, faults, stopsCommit }: HookReport,
    code = stopsCommit ? STOP_THE_COMMIT : 0,
  ): never => {
    const redactor = faults.length > 0 ? anyRedactor(repo) : undefined;
    attempt(() => writeSync(STDERR, hookLines(lines.map((line) => redactor?.text(line) ?? line))));
    if (redactor)
      attempt(() => log(repo, redactor.text(faults.map((fault) => logEntry(name, fault)).join(""))));
    process.exit(code);
  };
  process.on("uncaughtException", fail);
  return finish(await hook(repo).catch(fail));
}

function attempt(action: () => void): void {
  try {
    action();
  } catch {
    // A closed terminal or a full disk leaves nowhere to report it.
  }
}

function anyRedactor(repo: Repo): Redactor {
  try {
    return projectRedactor(repo);
  } catch {
    return createRedactor();
  }
}

function logEntry(name: string, fault: unknown): string {
  return `${new Date().toISOString()} ${name} ${fault instanceof Error ? fault.stack : String(fault)}\n`;
}

function log(repo: Repo, text: string): void {
  const path = statePath(repo, HOOK_LOG);
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES)
    renameWithRetry(path, `${path}.old`);
  appendFileSync(path, text);
}
