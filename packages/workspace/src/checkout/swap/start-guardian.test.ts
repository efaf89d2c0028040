import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";

test("the guardian is also found when a run's process starts from source", async () => {
  const repo = tempRepo();
  repo.commit("init", { "a.txt": "mine\n" });
  const script = `
    import { readFileSync } from "node:fs";
    import { edit, runIn } from "${pathToFileURL(import.meta.dirname)}/../fixtures/test-run.ts";
    import { openWorkspace } from "${pathToFileURL(import.meta.dirname)}/../workspace.ts";
    const { run } = await runIn(${JSON.stringify(repo.dir)}, process.env);
    const workspace = await openWorkspace(run, { worktree: false });
    await workspace.withTree(await edit(workspace, { "a.txt": "attempt" }), async () => {
      console.log(readFileSync(run.cwd + "/a.txt", "utf8"));
      process.exit();
    });`;
  const args = ["--import=tsx", "--input-type=module", "-e", script];
  const options = { cwd: import.meta.dirname, env: repo.sandbox.env, encoding: "utf8" };
  expect(execFileSync(process.execPath, args, options)).toBe("attempt\n");
  await expect.poll(() => repo.read("a.txt"), { timeout: 20_000 }).toBe("mine\n");
});
