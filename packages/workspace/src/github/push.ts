import { runRedactor } from "@whytrail/engine";
import { type Repo, runGit } from "@whytrail/git";
import { childEnv, type Failure, runProcess } from "@whytrail/system";
import { secretToPush } from "../checkout/apply/secrets.ts";
import { outputKeeper, shownOutput } from "../commands/output.ts";
import { type HostAccess, hostEnv, redactText } from "./access.ts";
import { pushTarget } from "./branches.ts";

/** A pre-push hook may run a whole suite. */
const TIMEOUT_MS = 600_000;
const MAX_BYTES = 64 * 1024 * 1024;
const REASON_LINES = 6;
const NO_PROMPT = { GIT_TERMINAL_PROMPT: "0", GCM_INTERACTIVE: "never", SSH_ASKPASS_REQUIRE: "never" };

export const NO_REMOTE = "There is no remote to push to. Add one with `git remote add origin <url>`.";

/** A `Result`, except that run logs hold its value under `remote`. */
export type Push = { ok: true; remote: string } | (Failure & { holdsSecret?: true });

/** Pushes one branch under its own name, and nothing else. It is never forced, and publishes no new secret. */
export async function pushBranch(
  repo: Repo,
  branch: string,
  access: HostAccess = {},
  timeoutMs = TIMEOUT_MS,
): Promise<Push> {
  const ref = `refs/heads/${branch}`;
  const { exitCode: isMissing } = await runGit(repo.root, ["show-ref", "--verify", "-q", ref], {
    okCodes: [1, 128],
  });
  if (isMissing) return { ok: false, reason: "There is no such branch to push." };
  const { remote, isTracking } = await pushTarget(repo, branch);
  if (!remote) return { ok: false, reason: NO_REMOTE };
  const secret = await secretToPush({ ...access, home: { env: hostEnv(access) } }, repo, ref);
  if (secret) {
    const reason = `In a commit that no remote is known to have, ${secret} So nothing was pushed. Take it out of that commit, since a later one would only hide it, or push by hand if it is no secret.`;
    return { ok: false, reason: redactText(reason, access), holdsSecret: true };
  }
  const track = isTracking ? [] : ["--set-upstream"];
  const env = childEnv(hostEnv(access));
  const kept = outputKeeper();
  const { ending, exitCode } = await runProcess({
    argv: [
      "git",
      "push",
      "--no-follow-tags",
      "--recurse-submodules=no",
      ...track,
      "--",
      remote,
      `${ref}:${ref}`,
    ],
    cwd: repo.root,
    // On a desktop, askpass opens a window. In CI it is how a token is handed over.
    env: { ...env, ...NO_PROMPT, ...(!env.CI && { GIT_ASKPASS: "" }), LC_MESSAGES: "C" },
    timeoutMs,
    maxBytes: MAX_BYTES,
    signal: access.signal,
    watcher: access.watcher,
    onOutput: kept.write,
  });
  if (exitCode === 0) return { ok: true, remote };
  if (ending === "timeout")
    return {
      ok: false,
      reason: `The push was cut off after ${timeoutMs / 1000} s. See whether it arrived, then push by hand.`,
    };
  const said = shownOutput(kept.pieces(exitCode === null), access.redactor ?? runRedactor({}, env)).split(
    "\n",
  );
  const lines = said.map((line) => line.trim()).filter((line) => line && !line.startsWith("hint:"));
  return {
    ok: false,
    reason: `The push failed: ${lines.slice(-REASON_LINES).join(" ") || "git gave no reason."}`,
  };
}
