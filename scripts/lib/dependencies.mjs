import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installFromAddresses } from "./first-install.mjs";
import { root } from "./paths.mjs";
import { run, runNpm, StepError } from "./run.mjs";

/** @typedef {Record<string, { version?: string, license?: string, optional?: boolean, dev?: boolean, link?: boolean }>} Packages */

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
  const isInstalled = () => !isOutdated(readLockfile("package-lock.json"), installedPackages());
  if (isInstalled()) return;
  console.error("Installing dependencies…");
  const flags = ["--ignore-scripts", "--include=dev", "--include=optional", "--no-audit", "--no-fund"];
  const modules = join(root, "node_modules");
  if (!existsSync(modules) && process.platform !== "win32") {
    // The plain way, below, does whatever this leaves undone, or says why it cannot.
    await installFromAddresses(flags).catch(() => {});
    if (isInstalled()) return;
  }
  // `npm ci` would throw a compiled addon away.
  await runNpm([...(existsSync(modules) ? ["install", "--no-save"] : ["ci"]), ...flags]);
}

function openSqlite() {
  const script = 'require("better-sqlite3")(":memory:").close()';
  return run("Loading SQLite", process.execPath, ["-e", script], { output: "on-failure" });
}

const ADDON_BUILD = join(root, "node_modules", "better-sqlite3", "build");
const UNOPTIMISED_MARK = join(ADDON_BUILD, "unoptimised");

/**
 * Builds the addon when it is missing, or was built for another major version of Node.
 * @param {{ quick?: boolean }} [options] `quick` compiles without optimisation, which serves tests only:
 *   the next call without it compiles again
 */
export async function ensureAddon({ quick = false } = {}) {
  const isFit = quick || !existsSync(UNOPTIMISED_MARK);
  if (
    isFit &&
    (await openSqlite().then(
      () => true,
      () => false,
    ))
  )
    return;
  console.error("Setting up SQLite. Where it has to be compiled, that takes a minute or two…");
  rmSync(ADDON_BUILD, { recursive: true, force: true });
  const { CFLAGS = "", CXXFLAGS = "" } = process.env;
  /** @type {Record<string, string>} */
  const env = quick ? { CFLAGS: `${CFLAGS} -O0`, CXXFLAGS: `${CXXFLAGS} -O0` } : {};
  await runNpm(["rebuild", "better-sqlite3"], { env, output: "on-failure" }).catch((error) => {
    throw new StepError(`${error.message}\nCompiling SQLite needs Python and a C++ compiler.`);
  });
  // A prebuilt binary comes without a Makefile, and is optimised.
  if (quick && existsSync(join(ADDON_BUILD, "Makefile"))) writeFileSync(UNOPTIMISED_MARK, "");
  await openSqlite();
}
