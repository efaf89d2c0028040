import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { npmCommand, npmEnv } from "./npm.ts";

type Packages = Record<string, { name?: string; version: string; integrity?: string; resolved?: string }>;

/**
 * Gives each locked package its tarball's address. npm then takes it from its cache by its checksum, where it would
 * first read the list of every version of every package, which is half the cost of an install.
 */
export function addTarballAddresses(dir: string): void {
  const registry = execFileSync(...npmCommand(["config", "get", "registry"]), {
    cwd: dir,
    env: npmEnv({}),
    encoding: "utf8",
  }).replace(/\/?\s*$/, "");
  const path = join(dir, "package-lock.json");
  const lockfile: { packages: Packages } = JSON.parse(readFileSync(path, "utf8"));
  for (const [folder, locked] of Object.entries(lockfile.packages)) {
    if (!locked.integrity) continue;
    const name = locked.name ?? folder.replace(/.*node_modules\//, "");
    locked.resolved ??= `${registry}/${name}/-/${name.replace(/.*\//, "")}-${locked.version}.tgz`;
  }
  writeFileSync(path, `${JSON.stringify(lockfile, null, 2)}\n`);
}
