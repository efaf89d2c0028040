import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import type { Repo } from "@whytrail/git";
import type { Command } from "commander";
import { briefOnEdit, findRepoOfFile, readEdit } from "../mcp/pre-edit/briefing.ts";

const DEADLINE_MS = 3000;

export function registerPreEdit(program: Command): void {
  program
    .command("pre-edit", { hidden: true })
    .description(
      "Hand Claude Code the decisions for a file. The hook that `init --agent claude` adds runs it.",
    )
    .action(async () => {
      const additionalContext = await briefingForStdin().catch((error) => {
        if (process.env.WHYTRAIL_DEBUG) console.error(error);
      });
      // With no permissionDecision, the edit is neither approved nor refused.
      const reply = { hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext } };
      // Exit at once, without waiting for a blame that timed out.
      process.stdout.write(additionalContext ? `${JSON.stringify(reply)}\n` : "", () => process.exit(0));
    });
}

async function briefingForStdin(): Promise<string | undefined> {
  if (process.env.WHYTRAIL === "0") return undefined;
  const edit = readEdit(await text(process.stdin));
  if (!edit) return undefined;
  const repo = await findRepoOfFile(edit.file);
  const started = Date.now();
  setTimeout(exitAndIndexInBackground, DEADLINE_MS, repo).unref();
  // Indexing can block the event loop and so the timer, so its progress reports check the deadline too.
  const onProgress = (): void => {
    if (Date.now() - started > DEADLINE_MS) exitAndIndexInBackground(repo);
  };
  return briefOnEdit(repo, edit, { onProgress, partial: true, quick: true });
}

/**
 * Exits, and leaves a background process to finish indexing. Otherwise a large history's first indexing would hold
 * up every edit in turn.
 */
function exitAndIndexInBackground(repo: Repo): never {
  const args = [process.argv[1] ?? "", "history", "--limit", "1"];
  spawn(process.execPath, args, {
    cwd: repo.root,
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  }).unref();
  process.exit(0);
}
