import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { bareProject } from "./project.ts";

// fixtures/v1 is what the first release stored. It must never be edited, and must open in every later one.
const V1 = fileURLToPath(new URL("fixtures/v1", import.meta.url));
const HOOKS = fileURLToPath(new URL("../../dist/hooks", import.meta.url));

function editRecords(folder, change) {
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...change }));
  }
}

test("the history, local state and hook lines of version 1 still work", () => {
  const repo = bareProject();
  cpSync(join(V1, "context"), join(repo.dir, ".context"), { recursive: true });
  cpSync(join(V1, "state"), repo.statePath(), { recursive: true });
  repo.git("add", "-A");
  repo.git("commit", "-m", "start");
  // These depend on where and when they are read.
  for (const folder of ["pending", "carried"])
    editRecords(repo.statePath(folder), { commit: repo.git("rev-parse", "HEAD") });
  editRecords(repo.statePath("leftovers"), { leftAt: new Date().toISOString() });
  for (const name of readdirSync(join(V1, "husky")))
    repo.hook(name, readFileSync(join(V1, "husky", name), "utf8"));
  const launch = readFileSync(join(V1, "launch.sh"), "utf8")
    .replace("NODE", process.execPath)
    .replace("HOOKS", HOOKS);
  writeFileSync(repo.statePath("launch.sh"), launch);
  const table = repo.read(".context/history/commits.md");

  expect(repo.whytrail(["search", "offsets"]).stdout).toContain("Page by key");
  repo.write({ "undone.txt": "undone\n" });
  repo.git("add", "undone.txt");
  const { stderr } = repo.run("git", ["commit", "-m", "feat: add undone again"]);
  expect(stderr).toMatch(/^whytrail: [^\n]*`whytrail init`[^\n]*\n$/);
  const id = repo.id();
  repo.whytrail(["flush"]);
  const titles = JSON.parse(repo.whytrail(["history", "--json"]).stdout).flatMap((entry) =>
    entry.decisions.map((d) => d.title),
  );
  expect(titles).toEqual(
    expect.arrayContaining(["Keep jobs in Postgres", "Retry twice", "Page by key", "Cache by tenant"]),
  );
  const own = repo.added().find((entry) => entry.context_id === id);
  expect([own.decisions.map(({ title }) => title), repo.pending()]).toEqual([["Cache by tenant"], []]);
  expect(repo.read(".context/history/commits.md")).toContain(table.slice(table.indexOf("| Date")));

  const [tombstone] = readdirSync(join(V1, "context/history/forgotten"));
  const revived = { context_id: tombstone.replace(".json", ""), summary: "revived" };
  repo.write({ ".context/history/archives/merged.jsonl": JSON.stringify(revived) });
  expect(repo.whytrail(["history"]).stdout).not.toContain("revived");

  const manifest = { name: "app", scripts: { prepare: "husky" }, devDependencies: { husky: "^9.1.7" } };
  repo.write({ "package.json": `${JSON.stringify(manifest, null, 2)}\n` });
  repo.whytrail(["uninstall"]);
  expect([repo.read("package.json"), repo.read(".git/hooks/post-commit").trim()]).toEqual([
    '{"name":"app"}',
    "#!/bin/sh",
  ]);
});
