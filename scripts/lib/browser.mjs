import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { aptInstall } from "./apt.mjs";
import { browserPaths } from "./browser-paths.mjs";
import { runTool, StepError } from "./run.mjs";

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

async function installWithApt() {
  if (process.platform !== "linux") return;
  console.error("That gave no working browser. Installing Chromium with apt-get…");
  await aptInstall("chromium-headless-shell", "fonts-liberation").catch(() =>
    aptInstall("chromium", "fonts-liberation"),
  );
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
