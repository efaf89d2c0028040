import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { root } from "./paths.mjs";
import { run, runNpm } from "./run.mjs";

const PINNED = join(root, "e2e", "agents", "clis");

/** The only install scripts that are needed: each puts this platform's binary in place. */
const INSTALL_SCRIPTS = {
  claude: "@anthropic-ai/claude-code/install.cjs",
  opencode: "opencode-ai/postinstall.mjs",
};

/**
 * Installs the pinned agent CLIs, unless an earlier run has.
 * @returns {Promise<string>} the folder that holds their programs
 */
export async function ensureAgentClis() {
  const lockfile = readFileSync(join(PINNED, "package-lock.json"));
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "whytrail-agent-clis");
  const folder = join(cache, createHash("sha256").update(lockfile).digest("hex").slice(0, 12));
  const programs = join(folder, "node_modules", ".bin");
  if (existsSync(programs)) return programs;

  console.error(`Installing the agent CLIs into ${folder}…`);
  mkdirSync(cache, { recursive: true });
  // Renamed when whole, so that an interrupted install is never taken for a finished one.
  const cwd = mkdtempSync(join(cache, "partial-"));
  try {
    for (const name of ["package.json", "package-lock.json"])
      copyFileSync(join(PINNED, name), join(cwd, name));
    const flags = ["--ignore-scripts", "--include=optional", "--no-audit", "--no-fund"];
    await runNpm(["ci", ...flags], { cwd, output: "on-failure" });
    for (const [name, script] of Object.entries(INSTALL_SCRIPTS))
      await run(`Setting up ${name}`, process.execPath, [join(cwd, "node_modules", script)], {
        cwd,
        output: "on-failure",
      });
    if (!existsSync(programs)) renameSync(cwd, folder);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
  return programs;
}
