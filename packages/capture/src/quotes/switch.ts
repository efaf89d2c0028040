// Conversations are on where one token names a file both in the git directory and in the person's own config folder.
// No commit, clone or setting can write either, and another person's copy of the whole repository lacks the second.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { statePath } from "@whytrail/history";
import {
  type Environment,
  listIfPresent,
  removeIfPresent,
  replaceFile,
  userConfigFolder,
} from "@whytrail/system";

/** A path in the local state of conversations, which all worktrees share. */
export const conversationsPath = (repo: Repo, ...parts: string[]): string =>
  statePath({ ...repo, gitDir: repo.commonDir }, "conversations", ...parts);

const consentPath = (env: Environment, token: string): string =>
  join(userConfigFolder(env), "conversations", token);

function ownTokens(repo: Repo, env: Environment): string[] {
  const folder = conversationsPath(repo, "on");
  // Every commit asks, and listing a missing folder would throw.
  return existsSync(folder)
    ? listIfPresent(folder).filter((token) => existsSync(consentPath(env, token)))
    : [];
}

export const areConversationsOn = (repo: Repo, env: Environment = process.env): boolean =>
  ownTokens(repo, env).length > 0;

export function turnConversationsOn(repo: Repo, env: Environment = process.env): void {
  if (areConversationsOn(repo, env)) return;
  const token = crypto.randomUUID();
  replaceFile(consentPath(env, token), `${repo.commonDir}\n`, 0o600);
  replaceFile(conversationsPath(repo, "on", token), "");
}

/** Dropped quotes are still remembered, in case conversations are turned on again. */
export function turnConversationsOff(repo: Repo, env: Environment = process.env): void {
  for (const token of ownTokens(repo, env)) {
    removeIfPresent(consentPath(env, token));
    removeIfPresent(conversationsPath(repo, "on", token));
  }
}
