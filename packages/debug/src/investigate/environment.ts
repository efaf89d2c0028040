import { existsSync } from "node:fs";
import { join } from "node:path";
import { git } from "@whytrail/git";
import { listIfPresent, readIfPresent, tryDecodeText } from "@whytrail/system";
import type { DebugContext } from "../context.ts";
import type { DebugRecord } from "../record/schema.ts";

type Check = DebugRecord["environment"][number];

const VERSION_FILES = [".nvmrc", ".node-version", ".python-version", ".ruby-version", ".tool-versions"];

/** Looks for problems of the setup that are often taken for a bug in the code. It reads files, and runs nothing of the project's. */
export async function checkEnvironment({ run, workspace, commands }: DebugContext): Promise<Check[]> {
  const { root, start } = workspace;
  const text = (name: string): string =>
    tryDecodeText(readIfPresent(join(root, name)) ?? Buffer.alloc(0))?.trim() ?? "";
  const checks: Check[] = [
    { name: "System", value: `${process.platform} ${process.arch}, Node.js ${process.version}`, ok: true },
    { name: "Test command", value: commands.test ?? "none found", ok: commands.test !== undefined },
  ];
  for (const name of VERSION_FILES.filter((file) =>
    existsSync(join(/* turbopackIgnore: true */ root, file)),
  )) {
    // Read from the git tree, since on disk the file may be a link to a file outside the project.
    const value = (await workspace.read(start.tree, name))?.trim().slice(0, 200);
    const major = /^\.n/.test(name) ? /^v?(\d+)/.exec(value ?? "")?.[1] : undefined;
    if (value) checks.push({ name, value, ok: !major || process.version.startsWith(`v${major}.`) });
  }
  if (/"(devD|d)ependencies"\s*:\s*\{\s*"/.test(text("package.json"))) {
    const ok = listIfPresent(join(root, "node_modules")).length > 0 || existsSync(join(root, ".pnp.cjs"));
    checks.push({ name: "Dependencies", value: ok ? "installed" : "node_modules is missing", ok });
  }
  if (existsSync(join(root, ".env.example")) && !existsSync(join(root, ".env")))
    checks.push({ name: "Settings", value: "there is a .env.example, but no .env", ok: false });
  if (!run.repo) return [...checks, { name: "Git", value: "not a repository", ok: true }];
  const state = `${start.branch ?? "detached HEAD"}, ${start.dirty.length} uncommitted files`;
  checks.push({ name: "Git", value: state, ok: true });
  if (existsSync(join(run.cwd, ".gitmodules"))) {
    const status = await git(run.cwd, ["submodule", "status"]).catch(() => "-");
    const ok = !/^[-+U]/m.test(status);
    checks.push({ name: "Submodules", value: ok ? "as committed" : "missing, or at another commit", ok });
  }
  return checks;
}
