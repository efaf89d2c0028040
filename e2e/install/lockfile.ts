import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withTarballAddresses } from "../../scripts/lib/tarball-addresses.mjs";
import { npmCommand, npmEnv } from "./npm.ts";

/** For the install that npm itself runs in its clone of a git URL. */
export function addTarballAddresses(dir: string): void {
  const registry = execFileSync(...npmCommand(["config", "get", "registry"]), {
    cwd: dir,
    env: npmEnv({}),
    encoding: "utf8",
  });
  const path = join(dir, "package-lock.json");
  writeFileSync(path, withTarballAddresses(readFileSync(path, "utf8"), registry));
}
