import { scriptAgents } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";

test("record --edit stores what the editor leaves, and nothing when that is broken", () => {
  const repo = tempRepo();
  repo.whytrail(["init"]);
  scriptAgents(repo.sandbox, { one: { propose: "PROPOSE: Keep jobs in Postgres.", "*": "CHALLENGE: LGTM" } });
  repo.whytrail(["debate", "Where do jobs go?"]);
  const [{ id }] = JSON.parse(repo.whytrail(["runs", "--json"]).stdout).runs;
  const record = (GIT_EDITOR) => repo.whytrail(["runs", "record", id, "--edit"], { env: { GIT_EDITOR } });
  const broken = record(`printf '[{"rejected": "Redis"}]' >`);
  expect([broken.status, broken.stderr]).toEqual([1, expect.stringContaining('"rejected" must be a list')]);
  expect(record("sed -i s/Postgres/SQLite/g").status).toBe(0);
  const { notes } = JSON.parse(repo.whytrail(["show", "--json"]).stdout);
  expect(notes.map(({ text }) => [text.includes("SQLite"), text.includes("Postgres")])).toEqual([
    [true, false],
  ]);
});
