import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";

test("text that begins like one of our short options stays text", () => {
  const repo = tempRepo();
  for (const subject of ["bundle with Vite", "bundle with Cache", "bundle alone"]) repo.commit(subject);
  const found = JSON.parse(
    repo.whytrail(["search", "bundle", "-Vite", "-Cache", "--json", "-C", "."]).stdout,
  );
  expect(found.map((entry) => entry.summary)).toEqual(["bundle alone"]);

  repo.write({ ".context/config.json": "{}" });
  repo.whytrail(["log", "--decision", "Log less", "--reason", "-Verbose floods the disk"]);
  expect(repo.whytrail(["show"]).stdout).toContain("-Verbose floods the disk");
  expect(repo.whytrail(["search", "nothing"]).stderr).toContain(
    "No recorded reason answers this. No entry matches",
  );
  expect(repo.whytrail(["import", "github", "--repo=--x"]).status).toBe(2);
});

test("the help is in groups, and a question given to `why` is sent to `search`", () => {
  const repo = tempRepo();
  repo.commit("start");
  expect(repo.whytrail(["--help"]).stdout).toMatch(/^Ask why:\n {2}search <query\.\.\.>/m);
  for (const words of [["not redis?"], ["not", "redis"]])
    expect(repo.whytrail(["why", ...words]).stderr).toContain("use `whytrail search");
});
