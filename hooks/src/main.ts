import { writeFileSync } from "node:fs";
import {
  addTrailers,
  followReset,
  type HookReport,
  recordCommit,
  sealRebase,
  stageEntry,
} from "@whytrail/capture";
import { type Repo, repoAt } from "@whytrail/git";
import { takeAnswers, tellPlanned } from "./pre-commit-pipe.ts";
import { runHook } from "./run-hook.ts";

// Git starts hooks at the top of the work tree. The shim adds the git directory, git's process id, whether pre-commit
// staged this commit's entry, and then the hook's own arguments.
const [name = "", gitDir = ".git", gitPid, staged, first, second] = process.argv.slice(2);
const call = { pid: Number(gitPid) || undefined, isStaged: staged === "staged" };

const STDOUT = 1;

/** The shim hands what this prints to the rest of the hook as its stdin. */
async function postRewrite(repo: Repo): Promise<HookReport> {
  const { rewritten = [], ...report } = await sealRebase(repo);
  writeFileSync(STDOUT, rewritten.map((pair) => `${pair.join(" ")}\n`).join(""));
  return report;
}

function hook(repo: Repo): Promise<HookReport> {
  switch (name) {
    case "pre-commit":
      takeAnswers();
      return stageEntry(repo, call.pid).then(tellPlanned);
    case "prepare-commit-msg":
    case "commit-msg":
      return addTrailers(repo, {
        ...call,
        path: first ?? "",
        source: second || undefined,
        isFirst: name !== "commit-msg",
      });
    case "post-commit":
      return recordCommit(repo, { ...call, checked: first || undefined });
    case "post-index-change":
      return followReset(repo, first === "1");
    default:
      return postRewrite(repo);
  }
}

void runHook(repoAt(process.cwd(), gitDir), name, async (repo) => hook(repo));
