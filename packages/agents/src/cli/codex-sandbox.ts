import { realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { gitRecords } from "@whytrail/git";
import { holdsSecrets } from "@whytrail/redact";
import { table, userTable } from "./codex-limits.ts";
import type { Call } from "./dialect.ts";
import { SECRET_FOLDERS, SECRET_GLOBS } from "./secret-files.ts";

/** Each one goes on the command line, and into the model's instructions. */
const MAX_NAMED = 100;
const UNTRACKED = ["-c", "core.fsmonitor=false", "ls-files", "-z", "--others", "--exclude=node_modules"];

/** A permission profile, since `--sandbox` keeps no file from being read. A codex without profiles takes the mode. */
export async function codexSandbox({
  access,
  cwd,
  env,
}: Pick<Call, "access" | "cwd" | "env">): Promise<string[]> {
  const mode = `sandbox_mode="${access === "write" ? "workspace-write" : "read-only"}"`;
  // The mode of a profile in the user's config would outrank ours, and may be full access.
  const profiles = Object.entries(userTable(env, "profiles")).flatMap(([name, profile]) =>
    Object(profile).sandbox_mode ? name : [],
  );
  const modes = profiles.length > 0 ? [mode, `profiles=${table(profiles, mode)}`] : [mode];
  // Not every sandbox that codex has there can deny a read.
  if (process.platform === "win32") return modes;
  const denied = (path: string): string => `${JSON.stringify(path)}="deny"`;
  const files = await secretsIn(cwd);
  const rules = [
    ...SECRET_FOLDERS.map((name) => denied(`~/${name}`)),
    ...(files?.map(denied) ?? [`":workspace_roots"={${SECRET_GLOBS.map(denied).join(",")}}`]),
    // One temporary folder is enough.
    ...(env.TMPDIR ? ['":slash_tmp"="read"'] : []),
  ];
  const parent = access === "write" ? ":workspace" : ":read-only";
  return [
    ...modes,
    'default_permissions="whytrail"',
    `permissions.whytrail={extends="${parent}",filesystem={${rules.join(",")}}}`,
  ];
}

/**
 * Undefined outside git, or when there are too many to name. Tracked files are left readable: git's objects hold them
 * anyway, and one that is denied breaks `git diff`.
 */
async function secretsIn(cwd: string): Promise<string[] | undefined> {
  const found = (await gitRecords(cwd, UNTRACKED).catch(() => undefined))?.filter(holdsSecrets);
  if (!found || found.length > MAX_NAMED) return undefined;
  const files = found.flatMap((path) => realFile(join(cwd, path)) ?? []);
  // codex reads a path such as `[id]/.env` as a glob.
  return [...new Set(files.map((path) => path.replace(/[*[\]\x7f]/g, "?")))];
}

/** Told to deny a link, codex's sandbox fails every command. */
function realFile(path: string): string | undefined {
  try {
    return statSync(path).isFile() ? realpathSync(path) : undefined;
  } catch {
    return undefined;
  }
}
