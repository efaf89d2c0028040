import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { root } from "./paths.mjs";
import { runNpm } from "./run.mjs";
import { withTarballAddresses } from "./tarball-addresses.mjs";

/**
 * Runs `npm ci` on a copy of the manifests whose lockfile has addresses, and moves the result here. Fails where the
 * registry keeps its tarballs elsewhere. Not for Windows, where the links to the workspaces would not survive the move.
 * @param {string[]} flags
 */
export async function installFromAddresses(flags) {
  mkdirSync(join(root, ".turbo"), { recursive: true });
  const cwd = mkdtempSync(join(root, ".turbo", "install-"));
  try {
    const lockfile = readFileSync(join(root, "package-lock.json"), "utf8");
    const workspaces = Object.keys(JSON.parse(lockfile).packages).filter(
      (path) => !path.includes("node_modules/"),
    );
    for (const path of [".npmrc", ...workspaces.map((folder) => join(folder, "package.json"))]) {
      if (existsSync(join(root, path))) cpSync(join(root, path), join(cwd, path));
    }
    const registry = execFileSync("npm", ["config", "get", "registry"], {
      cwd,
      encoding: "utf8",
      stdio: "pipe",
    });
    writeFileSync(join(cwd, "package-lock.json"), withTarballAddresses(lockfile, registry));
    await runNpm(["ci", ...flags], { cwd, output: "on-failure" });
    renameSync(join(cwd, "node_modules"), join(root, "node_modules"));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
