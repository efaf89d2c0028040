import { posix, win32 } from "node:path";

const PROGRAMS = [
  // The same engine without the browser's own windows, which cost more than the pages do.
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome-stable",
  "google-chrome",
  "chrome",
];
const MAC_APPS = ["Google Chrome", "Chromium"];
const WINDOWS_FOLDERS = ["Google\\Chrome", "Chromium"];

/**
 * Where a Chrome or Chromium may be, best first.
 * @param {string} platform
 * @param {Record<string, string | undefined>} env
 * @returns {string[]}
 */
export function browserPaths(platform, env) {
  const named = [env.CHROME_PATH, env.CHROME_BIN].flatMap((path) => path || []);
  if (platform === "win32") {
    const bases = [env.LOCALAPPDATA, env.PROGRAMFILES, env["PROGRAMFILES(X86)"]].flatMap(
      (base) => base || [],
    );
    const installed = WINDOWS_FOLDERS.flatMap((folder) =>
      bases.map((base) => win32.join(base, folder, "Application")),
    );
    const folders = [...installed, ...(env.PATH ?? "").split(";").filter(Boolean)];
    return [...named, ...folders.map((folder) => win32.join(folder, "chrome.exe"))];
  }
  const folders = (env.PATH ?? "").split(":").filter(Boolean);
  const onPath = PROGRAMS.flatMap((name) => folders.map((folder) => posix.join(folder, name)));
  if (platform !== "darwin") return [...named, ...onPath, "/opt/google/chrome/chrome", "/snap/bin/chromium"];
  const apps = MAC_APPS.flatMap((app) =>
    ["/", env.HOME ?? "/"].map((base) =>
      posix.join(base, "Applications", `${app}.app`, "Contents/MacOS", app),
    ),
  );
  return [...named, ...apps, ...onPath];
}
