import { expect, test } from "vitest";
import { bareProject, succeeded } from "./project.ts";
import { hooksCheck, runHusky } from "./tools.ts";

const CONFIG = '{"version":1,"redact":{"deny":["Bluefinch"]}}';

function sparseClone(patterns, ...initArgs) {
  const origin = bareProject();
  origin.write({
    "billing/rates.txt": "one\n",
    "package.json": "{}\n",
    ".context/config.json": CONFIG,
    ".context/prefs/coding-style.md": "Plain SQL only.\n",
  });
  origin.init(...initArgs);
  origin.git("add", "-A");
  origin.git("commit", "-m", "chore: start");
  origin.git("clone", ".", "../mate");
  const mate = origin.at("mate");
  mate.git("remote", "remove", "origin");
  mate.git("config", "core.sparseCheckout", "true");
  mate.write({ ".git/info/sparse-checkout": `${patterns.join("\n")}\n` });
  mate.git("read-tree", "-mu", "HEAD");
  return mate;
}

function expectRedacted(repo) {
  succeeded(repo.whytrail(["log", "--decision", "Round down for Bluefinch"]));
  repo.write({ "billing/rates.txt": `${repo.read("billing/rates.txt")}more\n` });
  repo.git("commit", "-am", "feat: round rates");
  expect([repo.titles(), repo.status()]).toEqual([["Round down for [REDACTED]"], ""]);
}

test.each([
  ["none of .context/", ["/billing/"]],
  ["only its history", ["/billing/", "/.context/history/"]],
  ["all of it but commits.jsonl", ["/billing/", "/.context/", "!/.context/history/commits.jsonl"]],
  ["only its config", ["/billing/", "/.context/config.json"]],
])("init in a checkout with %s covers no file of the team's", (_, patterns) => {
  const options = ["--husky", "--agent", "claude"];
  const mate = sparseClone(patterns, ...options);
  expect(mate.init(...options).stderr).toBe("");
  expect([mate.status(), mate.has("package.json"), mate.has("CLAUDE.md")]).toEqual(["", false, false]);
  expect(mate.whytrail(["doctor"]).stdout).toContain("Connected: claude");
  expectRedacted(mate);
  expect(mate.git("show", "HEAD:.context/config.json")).toBe(CONFIG);
});

test("hooks that are left out are not missed when husky starts, nor doubled when they arrive", () => {
  const mate = sparseClone(["/*", "!/.husky/"], "--husky");
  mate.init();
  runHusky(mate);
  expectRedacted(mate);
  mate.git("sparse-checkout", "disable");
  expectRedacted(mate);
  expect([hooksCheck(mate).status, mate.added().length]).toEqual(["ok", 1]);
});

test("a default config over the team's hides no name, and init takes it back", () => {
  const mate = sparseClone(["/billing/"]);
  mate.write({ ".context/config.json": '{\n  "version": 1\n}\n' });
  expect(mate.whytrail(["redact"], { input: "Bluefinch" }).stdout).toContain("[REDACTED]");
  mate.init();
  expect(mate.read(".context/config.json")).toBe(CONFIG);
});

test("a command that edits the history refuses while part of it is left out", () => {
  const mate = sparseClone(["/*", "!/.context/history/commits.jsonl"]);
  expect(mate.whytrail(["compact"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("sparse-checkout add"),
  });
});
