import { expect, test } from "vitest";
import { browserPaths } from "./browser-paths.mjs";

test.each([
  ["linux", { PATH: "/bin:/usr/bin" }, "/usr/bin/chromium"],
  ["linux", { PATH: "/usr/bin" }, "/usr/bin/google-chrome"],
  ["darwin", {}, "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"],
  ["darwin", { HOME: "/Users/a" }, "/Users/a/Applications/Chromium.app/Contents/MacOS/Chromium"],
  [
    "win32",
    { PROGRAMFILES: "C:\\Program Files" },
    "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  ],
])("on %s with %o, looks at %s", (platform, env, path) => {
  expect(browserPaths(platform, env)).toContain(path);
});

test("a browser named in the environment comes first", () => {
  expect(browserPaths("linux", { PATH: "/usr/bin", CHROME_BIN: "/opt/mine" })[0]).toBe("/opt/mine");
});

test("the headless shell comes before a whole browser", () => {
  expect(browserPaths("linux", { PATH: "/usr/bin" })[0]).toBe("/usr/bin/chromium-headless-shell");
});
