import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, onTestFinished, test, vi } from "vitest";
import { git } from "./run.ts";

test.skipIf(process.platform === "win32")("by Windows's rules, git is started only from PATH", async () => {
  const { dir } = tempRepo();
  const { platform } = process;
  writeFileSync(join(dir, "git.exe"), '#!/bin/sh\necho "$0"\n', { mode: 0o755 });
  Object.defineProperty(process, "platform", { value: "win32" });
  onTestFinished(() => {
    Object.defineProperty(process, "platform", { value: platform });
    vi.unstubAllEnvs();
  });
  vi.stubEnv("PATH", ".");
  await expect(git(dir, [])).rejects.toThrow("git was not found");
  vi.stubEnv("PATH", dir);
  expect(await git(dir, [])).toBe(join(dir, "git.exe"));
});
