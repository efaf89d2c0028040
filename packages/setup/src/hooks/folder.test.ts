import { readdirSync } from "node:fs";
import { join } from "node:path";
import { findRepo } from "@whytrail/git";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { SetupChanges } from "../changes.ts";
import { removeFromFolder } from "./folder.ts";
import { installHooks } from "./install.ts";

test("committed hooks that were checked out with CRLF are still known as ours", async () => {
  const work = tempRepo();
  const [repo, folder] = [await findRepo(work.dir), join(work.dir, ".githooks")];
  work.git("config", "core.hooksPath", ".githooks");
  work.write({ ".githooks/README": "" });
  await installHooks(new SetupChanges(repo), {});
  for (const path of readdirSync(folder)
    .filter((name) => name !== "post-index-change")
    .map((name) => `.githooks/${name}`))
    work.write({ [path]: work.read(path).replaceAll("\n", "\r\n") });
  removeFromFolder(new SetupChanges(repo), folder);
  expect(readdirSync(folder)).toEqual(["README"]);
});

test.each([undefined, "\uFEFF*.md -diff"])(
  "a clone with autocrlf can commit through committed hooks, beside the attributes %j",
  async (attributes) => {
    const work = tempRepo();
    const [repo, folder] = [await findRepo(work.dir), join(work.dir, ".githooks")];
    work.git("config", "core.hooksPath", ".githooks");
    work.commit("chore: start", {
      ".githooks/README": "",
      ...(attributes && { ".githooks/.gitattributes": attributes }),
    });
    await installHooks(new SetupChanges(repo), {});
    work.git("add", ".");
    work.commit("chore: share the hooks");

    work.git("clone", "-c", "core.autocrlf=true", "-c", "core.hooksPath=.githooks", ".", "../clone");
    work.git("-C", "../clone", "commit", "--allow-empty", "-m", "chore: work");
    expect(work.read("../clone/.githooks/prepare-commit-msg")).not.toContain("\r");

    removeFromFolder(new SetupChanges(repo), folder);
    expect(work.git("diff", "HEAD^", "--", ".githooks")).toBe("");
  },
);
