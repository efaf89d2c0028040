import { realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { git, gitRecords } from "@whytrail/git";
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
  checkout = cwd,
  env,
}: Pick<CliCall, "access" | "cwd" | "checkout" | "env">): Promise<string[]> {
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
  const elsewhere = await secretsElsewhere(cwd, checkout);
  const rules = [
    ...SECRET_FOLDERS.map((name) => denied(`~/${name}`)),
    ...(files?.map(denied) ?? [`":workspace_roots"={${SECRET_GLOBS.map(denied).join(",")}}`]),
    ...elsewhere.map(denied),
    // With TMPDIR to write to, commands need not write to /tmp as well.
    ...(env.TMPDIR ? ['":slash_tmp"="read"'] : []),
  ];
  const parent = access === "write" ? ":workspace" : ":read-only";
  return [
    ...modes,
    'default_permissions="whytrail"',
    `permissions.whytrail={extends="${parent}",filesystem={${[...new Set(rules)].join(",")}}}`,
  ];
}

/** codex reads beyond its folder, and a copy or a linked worktree leads to the checkout that has the `.env`. */
async function secretsElsewhere(cwd: string, checkout: string): Promise<string[]> {
  const listed = await git(checkout, ["worktree", "list", "--porcelain"]).catch(() => "");
  const main = /^worktree (.+)\n(?!bare)/.exec(listed)?.[1] ?? checkout;
  const folders = [...new Set([checkout, main])].filter((folder) => folder !== cwd);
  const found = folders.map(
    async (folder) =>
      (await findSecretFiles(folder)) ?? SECRET_GLOBS.map((glob) => `${notGlob(folder)}/${glob}`),
  );
  return (await Promise.all(found)).flat();
}

/** codex reads a path such as `[id]/.env` as a glob. */
const notGlob = (path: string): string => path.replace(/[*[\]\x7f]/g, "?");

/**
 * The untracked files that hold secrets. Undefined outside git, or when there are too many to name. Tracked files are
 * left readable: git's objects hold them anyway, and one that is denied breaks `git diff`.
 */
async function findSecretFiles(cwd: string): Promise<string[] | undefined> {
  const found = (await gitRecords(cwd, UNTRACKED).catch(() => undefined))?.filter(isSecretsFile);
  if (!found || found.length > MAX_NAMED) return undefined;
  const files = found.flatMap((path) => realFile(join(cwd, path)) ?? []);
  return files.map(notGlob);
}

/** Told to deny a link, codex's sandbox fails every command. */
function realFile(path: string): string | undefined {
  try {
    return statSync(path).isFile() ? realpathSync(path) : undefined;
  } catch {
    return undefined;
  }
}
