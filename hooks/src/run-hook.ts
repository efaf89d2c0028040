import { appendFileSync, statSync, writeSync } from "node:fs";
import { errorMessage, type Repo } from "@whytrail/git";
import { HOOK_LOG, projectRedactor, renameWithRetry, statePath } from "@whytrail/history";
import type { Report } from "@whytrail/history/seal";
import { createRedactor, type Redactor } from "@whytrail/redact";

const STDERR = 2;
const MAX_LOG_BYTES = 256 * 1024;

/** Runs a hook so that whatever goes wrong, the user gets one line, the log gets the rest, and the exit code is 0. */
export async function runHook(
  repo: Repo,
  name: string,
  hook: (repo: Repo) => Promise<Report>,
): Promise<never> {
  const failed = (fault: unknown): Report => ({
    lines: [`could not record the entry (${errorMessage(fault)}). The commit and your notes are safe`],
    faults: [fault],
  });
  const finish = ({ lines, faults }: Report): never => {
    const redactor = faults.length > 0 ? anyRedactor(repo) : undefined;
    for (const line of lines) attempt(() => say(redactor?.text(line) ?? line));
    if (redactor)
      attempt(() => log(repo, redactor.text(faults.map((fault) => logEntry(name, fault)).join(""))));
    process.exit(0);
  };
  process.on("uncaughtException", (fault) => finish(failed(fault)));
  return finish(await hook(repo).catch(failed));
}

function attempt(action: () => void): void {
  try {
    action();
  } catch {
    // A closed terminal or a full disk leaves nowhere to report it.
  }
}

function say(line: string): void {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: paths and config keys come from the repository
  writeSync(STDERR, `whytrail: ${line.replace(/[\x00-\x1f\x7f-\x9f]+/g, " ")}\n`);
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
