import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "./lib/paths.mjs";

// turbo counts a task that has no script as passed, and replays a cached one.
test("npm test runs every setup and check script, and none from the cache", () => {
  const { scripts } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const [, , ...asked] = scripts.test.split(" ");
  const args = [join(root, "node_modules/turbo/bin/turbo"), "run", ...asked, "--dry=json"];
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1" };
  const { tasks } = JSON.parse(execFileSync(process.execPath, args, { cwd: root, env, maxBuffer: 1e8 }));
  const planned = tasks
    .filter(({ task }) => task !== "check")
    .map(({ task, command, resolvedTaskDefinition }) => [task, command, resolvedTaskDefinition.cache]);
  const wanted = Object.entries(scripts)
    .filter(([name]) => /^(setup|check):/.test(name))
    .map(([name, command]) => [name, command, false]);
  expect(planned.sort()).toEqual(wanted.sort());
});
