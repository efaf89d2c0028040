import { realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { gitRecords } from "@whytrail/git";
import { isSecretsFile } from "@whytrail/redact";
import { inlineTable, readConfigTable } from "./codex-limits.ts";
import type { CliCall } from "./dialect.ts";
import { SECRET_FOLDERS, SECRET_GLOBS } from "./secret-files.ts";

/** The most secret files to deny by name, since each goes on the command line and into the model's instructions. */
const MAX_NAMED = 100;
const UNTRACKED = ["-c", "core.fsmonitor=false", "ls-files", "-z", "--others", "--exclude=node_modules"];

/**
 * Settings for a permission profile, since `--sandbox` cannot keep a file from being read. It replaces the user's own
 * sandbox settings. A codex too old for profiles goes by `sandbox_mode`.
 */
export async function codexSandbox({
  access,
  cwd,
  env,
}: Pick<CliCall, "access" | "cwd" | "env">): Promise<string[]> {
  const mode = `sandbox_mode="${access === "write" ? "workspace-write" : "read-only"}"`;
  // The mode of a profile in the user's config would outrank ours, and may be full access.
  const profiles = Object.entries(readConfigTable(env, "profiles")).flatMap(([name, profile]) =>
    Object(profile).sandbox_mode ? name : [],
  );
  const modes = profiles.length > 0 ? [mode, `profiles=${inlineTable(profiles, mode)}`] : [mode];
  // On Windows, not every sandbox of codex can deny a read.
  if (process.platform === "win32") return modes;
  const denied = (path: string): string => `${JSON.stringify(path)}="deny"`;
  const files = await findSecretFiles(cwd);
  const rules = [
    ...SECRET_FOLDERS.map((name) => denied(`~/${name}`)),
    ...(files?.map(denied) ?? [`":workspace_roots"={${SECRET_GLOBS.map(denied).join(",")}}`]),
    // With TMPDIR to write to, commands need not write to /tmp as well.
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
 * The untracked files that hold secrets. Undefined outside git, or when there are too many to name. Tracked files are
 * left readable: git's objects hold them anyway, and one that is denied breaks `git diff`.
 */
async function findSecretFiles(cwd: string): Promise<string[] | undefined> {
  const found = (await gitRecords(cwd, UNTRACKED).catch(() => undefined))?.filter(isSecretsFile);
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
