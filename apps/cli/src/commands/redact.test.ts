import { fileURLToPath } from "node:url";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";

const TSX = fileURLToPath(new URL("../../../../node_modules/tsx/dist/cli.mjs", import.meta.url));
const MAIN = fileURLToPath(new URL("../main.ts", import.meta.url));
const input = "falcon password=hunter2\0";

const redact = (repo, ...args) => repo.run(process.execPath, [TSX, MAIN, "redact", ...args], { input });

test("applies the project's lists in a repository, and works outside one", () => {
  const repo = tempRepo();
  repo.write({
    ".context/config.json": JSON.stringify({ redact: { deny: ["falcon"], allow: ["hunter2"] } }),
  });
  expect(redact(repo, "-z")).toMatchObject({ status: 0, stdout: "[REDACTED] password=hunter2\0" });
  expect(redact(repo, "-z", "-C", repo.sandbox.dir)).toMatchObject({
    status: 0,
    stdout: "falcon password=[REDACTED]\0",
  });
});

test("prints nothing of input that is not text", () => {
  expect(redact(tempRepo())).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("The input is not UTF-8 text. Save it as UTF-8."),
  });
});

test("prints nothing when the project's lists cannot be read", () => {
  const repo = tempRepo();
  repo.write({ ".context/config.json": "{" });
  expect(redact(repo)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("config.json"),
  });
});
