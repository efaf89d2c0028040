import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";

const fromRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

test("search answers alike with no code cache, a good one, a damaged one and one that cannot be written", () => {
  const repo = tempRepo();
  repo.commit("keep jobs in postgres", { "jobs.ts": "" });
  const cli = join(repo.sandbox.dir, "cli");
  cpSync(fromRoot("dist/cli"), cli, { recursive: true, filter: (path) => !path.endsWith(".cache") });
  symlinkSync(fromRoot("node_modules"), join(cli, "node_modules"), "junction");
  const cache = join(cli, "search.cache");
  const search = () => repo.run(process.execPath, [join(cli, "whytrail.cjs"), "search", "postgres"]).stdout;
  const first = search();
  expect(first).toContain("keep jobs in postgres");
  expect(search()).toBe(first);
  const damaged = readFileSync(cache).fill(0xff, 1000, 50_000);
  writeFileSync(cache, damaged);
  expect(search()).toBe(first);
  expect(readFileSync(cache).equals(damaged)).toBe(false);
  rmSync(cache);
  mkdirSync(cache);
  expect(search()).toBe(first);
});
