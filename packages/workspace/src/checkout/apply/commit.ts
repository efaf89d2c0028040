import { existsSync } from "node:fs";
import { join } from "node:path";
import { addNote, removeNote, requireInitialised, withArgumentsForHooks } from "@whytrail/capture";
import type { Run } from "@whytrail/engine";
import { DESCRIBES_TRAILER } from "@whytrail/extract";
import { git, gitRecords, type Repo, readHeadOid } from "@whytrail/git";
import { childEnv, removeIfPresent, replaceFile, runProcess, UserError } from "@whytrail/system";
import { CommitRefused } from "../errors.ts";
import { repoAtRoot, type WorkspacePaths } from "../locations.ts";
import { lstatIfPresent, nulList } from "../paths.ts";
import type { TreeCommitRequest } from "../types.ts";
import { readWorkspaceLedger, updateWorkspaceLedger } from "./ledger.ts";
import { secretToCommit } from "./secrets.ts";

const TIMEOUT_MS = 15 * 60_000;
const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;
const SHOWN_CHARACTERS = 3000;
const PATHS_ON_STDIN = ["--pathspec-from-file=-", "--pathspec-file-nul"];

/** Hooks would inherit `--literal-pathspecs`, and their patterns would match nothing. */
const literalPathspecs = (paths: readonly string[]): string =>
  nulList(paths.map((path) => `:(literal)${path}`));

export async function commitPaths(
  run: Run,
  places: WorkspacePaths,
  repo: Repo,
  key: string,
  request: Omit<TreeCommitRequest, "tree">,
): Promise<string> {
  const indexed = new Set(await gitRecords(repo.root, ["ls-files", "-z"]));
  const announced = request.paths.filter(
    (path) => !indexed.has(path) && lstatIfPresent(join(repo.root, path)),
  );
  // A file that was untracked and is deleted is nothing to git.
  const paths = [...request.paths.filter((path) => indexed.has(path)), ...announced];
  if (paths.length === 0) throw new CommitRefused("There is nothing to commit.");
  const secret = await secretToCommit(run, repo.root, paths);
  if (secret) {
    throw new CommitRefused(
      `${secret} So nothing was committed. The changes are in ${repo.root}. Take it out, and commit them yourself.`,
    );
  }
  const author_time = Math.floor(Date.now() / 1000);
  const notes: string[] = [];
  const committing = {
    key,
    root: repo.root,
    parent: await readHeadOid(repo),
    author_time,
    paths,
    announced,
    notes,
  };
  updateWorkspaceLedger(places.ledger, { committing });
  let output: string;
  try {
    for (const note of (await acceptsNotes(repo)) ? request.notes : []) {
      // Tied to these files, so that a note that a kill leaves behind joins no other commit.
      notes.push((await addNote(repo, { ...note, source: "run", files: paths })).id);
      updateWorkspaceLedger(places.ledger, { committing });
    }
    if (announced.length > 0) {
      await git(repo.root, ["add", "--intent-to-add", "--force", ...PATHS_ON_STDIN], {
        input: literalPathspecs(announced),
      });
    }
    // The notes say it all, and the body would be archived beside them as one more decision.
    const repeatsNotes = notes.length > 0 && request.message.includes("\n\n");
    const message = repeatsNotes ? `${request.message}\n\n${DESCRIBES_TRAILER}` : request.message;
    output = await runCommit(run, places, repo, message, {
      ...committing,
      notes: [...notes, ...(request.waiting ?? [])],
    });
  } finally {
    await settleCommit(run, places);
  }
  const commit = readWorkspaceLedger(places.ledger).commits[key];
  if (commit) return commit;
  throw new CommitRefused(
    `git made no commit. The changes are in ${repo.root}, uncommitted.\n${output}`.trim(),
  );
}

/**
 * Finds out whether a begun commit was made, also after a kill, and removes the notes and index entries that were
 * added only for it.
 */
export async function settleCommit(run: Run, places: WorkspacePaths): Promise<void> {
  const { committing, commits, uncommitted } = readWorkspaceLedger(places.ledger);
  if (!committing) return;
  if (existsSync(committing.root)) {
    const { key, parent, author_time, paths, announced, notes } = committing;
    const repo = await repoAtRoot(run, committing.root);
    const head = await readHeadOid(repo);
    // A hook may change the message, or amend the commit, but the author's time stays.
    const log = [
      "rev-list",
      "--first-parent",
      "--format=%at %H",
      parent ? `${parent}..${head}` : `${head}`,
      "--",
    ];
    const lines = head && head !== parent ? await gitRecords(repo.root, log) : [];
    const commit = lines.findLast((line) => line.startsWith(`${author_time} `))?.split(" ")[1];
    if (commit) {
      const left = uncommitted.filter((path) => !paths.includes(path));
      updateWorkspaceLedger(places.ledger, { commits: { ...commits, [key]: commit }, uncommitted: left });
    } else if (announced.length > 0) {
      // Only intent-to-add entries are removed, not a file that the user has staged since.
      const intents = await gitRecords(repo.root, ["diff-files", "--name-only", "--diff-filter=A", "-z"]);
      const input = nulList(announced.filter((path) => intents.includes(path)));
      await git(repo.root, ["update-index", "--force-remove", "-z", "--stdin"], { input });
    }
    let unrecorded = 0;
    for (const id of notes) if (await removeNote(repo, id)) unrecorded++;
    if (commit && unrecorded > 0) {
      run.say("No hook recorded the run's notes with the commit. `whytrail doctor` checks the hooks.");
    }
  }
  updateWorkspaceLedger(places.ledger, { committing: undefined });
}

function acceptsNotes(repo: Repo): Promise<boolean> {
  return requireInitialised(repo).then(
    () => true,
    (error: unknown) => (error instanceof UserError ? false : Promise.reject(error)),
  );
}

/** Gives the end of what git and the hooks printed, redacted. */
async function runCommit(
  run: Run,
  places: WorkspacePaths,
  repo: Repo,
  message: string,
  { paths, notes, author_time }: { paths: string[]; notes: string[]; author_time: number },
): Promise<string> {
  const file = `${places.ledger}.message`;
  replaceFile(file, `${run.redactor.text(message)}\n`);
  // Git's automatic maintenance would run in the background, and be killed with the commit's other processes.
  const settings = ["i18n.commitEncoding=UTF-8", "gc.auto=0", "maintenance.auto=false"];
  if (repo.root !== run.cwd) {
    // husky's folder is not in git, so a new worktree would have no hooks.
    const hooks = await git(run.cwd, ["rev-parse", "--path-format=absolute", "--git-path", "hooks"]);
    settings.push(`core.hooksPath=${hooks}`);
  }
  const flags = ["--quiet", "--only", `--date=@${author_time}`, "--file", file, ...PATHS_ON_STDIN];
  const chunks: Buffer[] = [];
  const { ending } = await runProcess({
    argv: [
      "git",
      ...settings.flatMap((setting) => ["-c", setting]),
      ...withArgumentsForHooks(["commit", ...flags]),
    ],
    cwd: repo.root,
    env: { ...childEnv(run.home.env), WHYTRAIL_ONLY_NOTES: notes.join(",") || "none" },
    input: literalPathspecs(paths),
    timeoutMs: TIMEOUT_MS,
    maxBytes: MAX_OUTPUT_BYTES,
    signal: run.signal,
    watcher: run.watcher,
    onOutput: (chunk) => chunks.push(chunk),
  }).finally(() => removeIfPresent(file));
  const output = run.redactor.text(Buffer.concat(chunks).toString()).slice(-SHOWN_CHARACTERS);
  return ending === "exited" ? output : `${output}\ngit was stopped: ${ending}.`;
}
