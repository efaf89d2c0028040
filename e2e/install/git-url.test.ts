import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempRepo } from "@whytrail/testing/vitest";
import { afterAll, expect, test } from "vitest";
import { CHECKOUT, Clone } from "./clone.ts";
import { expectToWork } from "./journey.ts";
import { inPrefix, inProject } from "./npm.ts";

const clone = new Clone();
afterAll(() => clone.remove());

function filesIn(dir) {
  return readdirSync(dir, { recursive: true }).filter((path) => !lstatSync(join(dir, path)).isDirectory());
}

test("a git URL installs with -g, which npm would leave as a link to a clone that it deletes", async () => {
  const prefix = join(clone.scratch, "git prefix");
  // `npm test` has just made the same build, and a second one takes minutes.
  const rebuild = process.env.WHYTRAIL_TEST_REBUILD && {
    TURBO_CACHE_DIR: join(clone.scratch, "empty cache"),
  };
  await clone.installGlobally(prefix, clone.url, rebuild || {});

  const { dir } = inPrefix(prefix);
  expect(lstatSync(dir).isDirectory()).toBe(true);
  expect(readdirSync(join(dir, ".."))).toEqual(["whytrail"]);
  await expectToWork(inPrefix(prefix), tempRepo());

  // It was built in the checkout, or by npm in a folder named git-clone<random>.
  const dist = join(dir, "dist");
  const withBuilderPath = (path) => {
    const text = readFileSync(join(dist, path), "latin1");
    return /git-clone\w{6}/.test(text) || text.includes(join(CHECKOUT, "apps"));
  };
  expect(filesIn(dist).filter(withBuilderPath)).toEqual([]);
});

test("a git URL installs into a project", async () => {
  const project = await clone.installInProject(clone.url);
  await expectToWork(inProject(project.dir), project);
});
