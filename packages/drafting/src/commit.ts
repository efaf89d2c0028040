import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { addNote, removeNote, withArgumentsForHooks } from "@whytrail/capture";
import { DESCRIBES_TRAILER, draftedTrailer } from "@whytrail/extract";
import { git, type Repo, readHeadOid, runGitAttached } from "@whytrail/git";
import { UserError } from "@whytrail/system";
import type { CommitPlan } from "./plan.ts";
import { readStagedState } from "./staged-state.ts";

export interface CommitSettings {
  /** A person read the message and accepted it, or is about to edit it. */
  approved?: boolean | undefined;
  edit?: boolean | undefined;
  signoff?: boolean | undefined;
  sign?: boolean | undefined;
  noVerify?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

export interface Committed {
  commit: string;
  message: string;
  /** Inferences that no hook took. They were dropped, since they would have joined a later commit. */
  unrecorded: number;
}

export function finalMessage(plan: CommitPlan, { approved, edit }: CommitSettings = {}): string {
  const trailers = [
    // Whoever edits the message may give it a reason of their own.
    plan.onlyDescribes && !edit && DESCRIBES_TRAILER,
    plan.writer === "model" && !approved && draftedTrailer(plan.agent ?? ""),
  ];
  return [plan.message, trailers.filter(Boolean).join("\n")].filter(Boolean).join("\n\n");
}

/**
 * Runs `git commit`, which also does the staging for `all`, and so undoes that when it fails. A model's inferences
 * reach the hook as notes that exist only meanwhile. After `kill -9` they stay, and `whytrail show` prints them.
 */
export async function makeCommit(
  repo: Repo,
  plan: CommitPlan,
  settings: CommitSettings = {},
): Promise<Committed> {
  const [then, now] = [plan.staged, await readStagedState(repo, plan.all)];
  if (now.head !== then.head || now.ref !== then.ref || now.tree !== then.tree) {
    throw new UserError(
      "The changes or the branch are not what the draft was made for. Nothing was committed: run it again.",
    );
  }
  const folder = mkdtempSync(join(tmpdir(), "whytrail-commit-"));
  const noted: string[] = [];
  let unrecorded = 0;
  let succeeded: boolean;
  try {
    const file = join(folder, "message");
    writeFileSync(file, `${finalMessage(plan, settings)}\n`);
    for (const note of plan.inferred) noted.push((await addNote(repo, note)).id);
    succeeded = await runGitAttached(repo.root, commitArguments(plan, settings, file), settings.signal);
  } finally {
    rmSync(folder, { recursive: true, force: true });
    for (const id of noted) if (await removeNote(repo, id)) unrecorded++;
  }
  const commit = await readHeadOid(repo);
  // Git can be stopped after it has made the commit, in a post-commit hook.
  if (!commit || !(succeeded || (settings.signal?.aborted && commit !== then.head))) {
    settings.signal?.throwIfAborted();
    throw new UserError("git made no commit, for the reason above. Your changes and notes are still there.");
  }
  const log = ["log", "-1", "--no-show-signature", "--encoding=UTF-8", "--format=%B", commit, "--"];
  return { commit, message: (await git(repo.root, log)).trimEnd(), unrecorded };
}

function commitArguments({ all, amend }: CommitPlan, settings: CommitSettings, file: string): string[] {
  const flags = {
    "--all": all,
    "--amend": amend,
    "--edit": settings.edit,
    "--signoff": settings.signoff,
    "--gpg-sign": settings.sign,
    "--no-verify": settings.noVerify,
  };
  return withArgumentsForHooks([
    "-c",
    "i18n.commitEncoding=UTF-8",
    "commit",
    "--quiet",
    "--file",
    file,
    ...Object.entries(flags).flatMap(([flag, isOn]) => (isOn ? [flag] : [])),
  ]);
}
