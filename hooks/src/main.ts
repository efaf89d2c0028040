import { repoAt } from "@whytrail/git";
import { postCommit } from "./post-commit.ts";
import { postRewrite } from "./post-rewrite.ts";
import { runHook } from "./run-hook.ts";

// Git starts hooks at the top of the work tree; the shim adds the git directory.
const [name = "", gitDir = ".git"] = process.argv.slice(2);
const repo = repoAt(process.cwd(), gitDir);

void runHook(repo, name, name === "post-rewrite" ? postRewrite : postCommit);
