import { join } from "node:path";
import { tempRepo } from "@whytrail/testing/vitest";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { codexSandbox } from "./codex-sandbox.ts";

test("no profile in the user's config gives a read-only turn more access", async () => {
  const repo = tempRepo();
  repo.write({
    "config.toml": `profile = "v1.yolo"
[profiles."v1.yolo"]
sandbox_mode = "danger-full-access"
[profiles.fast]
model = "small"`,
  });
  const settings = await codexSandbox({ access: "read", cwd: repo.dir, env: { CODEX_HOME: repo.dir } });
  expect(parse(settings.join("\n")).profiles).toEqual({ "v1.yolo": { sandbox_mode: "read-only" } });
});

test("in a copy of a linked worktree, the main checkout's secrets are denied too", async () => {
  const [repo, copy] = [tempRepo(), tempRepo()];
  repo.commit("start", { "a.js": "1" });
  repo.write({ ".env": "KEY=1" });
  const checkout = join(repo.sandbox.dir, "linked");
  repo.git("worktree", "add", "-q", checkout);
  const settings = await codexSandbox({ access: "write", cwd: copy.dir, checkout, env: repo.sandbox.env });
  expect(parse(settings.join("\n")).permissions.whytrail.filesystem[join(repo.dir, ".env")]).toBe("deny");
});
