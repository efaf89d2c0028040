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
