import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./paths.mjs";
import { run, runNpm, StepError } from "./run.mjs";

/** @typedef {Record<string, { version?: string, optional?: boolean, dev?: boolean, link?: boolean }>} Packages */

/**
 * @param {string} path of a lockfile, from the root
 * @returns {Packages}
 */
export function readLockfile(path) {
  return JSON.parse(readFileSync(join(root, path), "utf8")).packages;
}

/**
 * An optional package may be absent, because most are for other platforms.
 * @param {Packages} locked
 * @param {Packages} installed
 */
export function isOutdated(locked, installed) {
  return Object.entries(locked).some(([path, wanted]) => {
    if (!path.includes("node_modules/")) return false;
    const found = installed[path];
    return found ? found.version !== wanted.version : !wanted.optional;
  });
}

/** What npm recorded at the end of its last install, less what has been deleted since. */
function installedPackages() {
  try {
    const recorded = Object.entries(readLockfile("node_modules/.package-lock.json"));
    return Object.fromEntries(recorded.filter(([path]) => existsSync(join(root, path))));
  } catch {
    return {};
  }
}

/** Install scripts are left out. Only SQLite's is needed, and `ensureAddon` runs it beside the build. */
export async function ensureDependencies() {
  if (Number.parseInt(process.versions.node, 10) < 20) {
    throw new StepError(`whytrail needs Node 20 or later, and this is ${process.version}.`);
  }
  if (!isOutdated(readLockfile("package-lock.json"), installedPackages())) return;
  console.error("Installing dependencies…");
  // `npm ci` would throw a compiled addon away.
  const command = existsSync(join(root, "node_modules")) ? ["install", "--no-save"] : ["ci"];
  await runNpm([
    ...command,
    "--ignore-scripts",
    "--include=dev",
    "--include=optional",
    "--no-audit",
    "--no-fund",
  ]);
}

function openSqlite() {
  const script = 'require("better-sqlite3")(":memory:").close()';
  return run("Loading SQLite", process.execPath, ["-e", script], { output: "on-failure" });
}

/** Builds the addon when it is missing, or was built for another major version of Node. */
export async function ensureAddon() {
  try {
    await openSqlite();
  } catch {
    console.error("Setting up SQLite. Where it has to be compiled, that takes a minute or two…");
    await runNpm(["rebuild", "better-sqlite3"], { output: "on-failure" }).catch((error) => {
      throw new StepError(`${error.message}\nCompiling SQLite needs Python and a C++ compiler.`);
    });
    await openSqlite();
  }
}
