import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { browserPaths } from "./browser-paths.mjs";
import { run, runTool, StepError } from "./run.mjs";

/**
 * A browser counts only if it starts: Ubuntu's `chromium-browser` can be a stub, and Playwright's
 * download can lack system libraries.
 * @param {string} executablePath
 */
async function starts(executablePath) {
  if (!existsSync(executablePath)) return false;
  const { chromium } = await import("@playwright/test");
  try {
    await (await chromium.launch({ executablePath, timeout: 120_000 })).close();
    return true;
  } catch {
    console.error(`${executablePath} does not start.`);
    return false;
  }
}

async function findBrowser() {
  const { chromium } = await import("@playwright/test");
  for (const path of new Set([...browserPaths(process.platform, process.env), chromium.executablePath()])) {
    if (await starts(path)) return path;
  }
  return undefined;
}

function downloadWithPlaywright() {
  console.error("No Chrome or Chromium found. Downloading Playwright's…");
  return runTool("@playwright/test", ["install", "--no-shell", "chromium"], { output: "on-failure" });
}

/** @param {string[]} args */
function aptGet(...args) {
  const command = ["DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "DPkg::Lock::Timeout=120", ...args];
  // With -n, sudo fails where it would have to ask for a password.
  return process.getuid?.() === 0
    ? run("apt-get", "env", command, { output: "on-failure" })
    : run("sudo apt-get", "sudo", ["-n", "env", ...command], { output: "on-failure" });
}

async function installWithApt() {
  if (process.platform !== "linux") return;
  console.error("That gave no working browser. Installing the chromium package with apt-get…");
  // One unreachable source fails the update, though the others may serve.
  await aptGet("update").catch((error) => console.error(error.message));
  await aptGet("install", "-y", "--no-install-recommends", "chromium", "fonts-liberation");
}

/** @returns {Promise<string>} the path of a Chrome or Chromium that Playwright can drive */
export async function ensureBrowser() {
  const chosen = process.env.WHYTRAIL_TEST_BROWSER;
  if (chosen) {
    if (await starts(chosen)) return resolve(chosen);
    throw new StepError(`WHYTRAIL_TEST_BROWSER names ${chosen}, which is no browser that starts.`);
  }
  /** @type {string[]} */
  const failures = [];
  let found = await findBrowser();
  for (const install of [downloadWithPlaywright, installWithApt]) {
    if (found) break;
    await install().catch((error) => failures.push(error.message));
    found = await findBrowser();
  }
  if (found) return found;
  const advice =
    "Found no browser and could install none. Install Chrome or Chromium, or put its path in WHYTRAIL_TEST_BROWSER.";
  throw new StepError([...failures, advice].join("\n"));
}
