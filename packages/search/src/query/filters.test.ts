import { createRepo } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { afterAll, expect, test } from "vitest";
import { getActivity, getOverview } from "../entries.ts";
import { append, commitEntry, line, summaries } from "../fixtures/repo.ts";

const repo = createRepo();
afterAll(() => repo.sandbox.remove());
append(
  repo,
  line(1, "feat: reason", {
    created_at: "2026-03-08T23:30:00-08:00",
    decisions: [{ title: "Poll", rationale: "No webhooks" }, { title: "Add dependency zod" }],
  }),
  line(2, "feat: fact", { created_at: "2026-03-09T04:30:00Z", decisions: [{ title: "Add dependency qs" }] }),
  line(3, "fix: cause", { created_at: "2026-03-09", bugs: [{ symptom: "Hangs", root_cause: "A lock" }] }),
  line(4, "chore: none", { created_at: "2026-03-10T18:45:00Z" }),
);

test("a fact is neither counted nor filtered as a decision, and is still found", async () => {
  expect(await summaries(repo, { kind: "decisions" })).toEqual(["feat: reason"]);
  expect(await summaries(repo, { kind: "reasons" })).toEqual(["feat: reason", "fix: cause"]);
  expect(await summaries(repo, "qs")).toEqual(["feat: fact"]);
  expect(await getOverview(repo.dir)).toMatchObject({ decisions: 1, changes: { total: 3, withReason: 2 } });
});

test.each([
  [undefined, { "2026-03-08": 1, "2026-03-09": 2, "2026-03-10": 1 }],
  ["Asia/Kolkata", { "2026-03-09": 3, "2026-03-11": 1 }],
  // The clocks went forward on 8 March, which puts 04:30 UTC past midnight.
  ["America/New_York", { "2026-03-09": 3, "2026-03-10": 1 }],
  ["Pacific/Honolulu", { "2026-03-08": 2, "2026-03-09": 1, "2026-03-10": 1 }],
])("in the zone %s, a day's filter finds what that day counts", async (timeZone, expected) => {
  const days = await getActivity(repo.dir, { timeZone });
  expect(Object.fromEntries(days.map(({ day, entries }) => [day, entries]))).toEqual(expected);
  for (const { day, entries } of days)
    expect(await summaries(repo, { since: day, until: day, timeZone })).toHaveLength(entries);
});

test("an unknown zone says so", () =>
  expect(getActivity(repo.dir, { timeZone: "Mars/Olympus" })).rejects.toThrow(/not a time zone/));

test("a name from the list of authors matches only that author", async () => {
  const team = tempRepo();
  for (const [n, name] of ["Dan", "Jordan", "Dan Wu"].entries()) {
    team.git("config", "user.name", name);
    commitEntry(team, n, `by ${name}`);
  }
  expect(await summaries(team, { authorName: "Dan", stored: true })).toEqual(["by Dan"]);
});

test("`stored` leaves out what was only read from git", async () => {
  const plain = tempRepo();
  plain.commit("first", { "a.txt": "a" });
  expect(await summaries(plain)).toEqual(["first"]);
  expect(await summaries(plain, { stored: true })).toEqual([]);
});

test("a folder or a glob that an entry lists does not match a path that never was", async () => {
  const wide = tempRepo();
  wide.commit("start", { "src/gone.ts": "", "src/here.ts": "", "bin/tool": "" });
  wide.git("rm", "-q", "src/gone.ts");
  append(
    wide,
    line(1, "folder", { files: ["src"] }),
    line(2, "glob", { files: ["*.ts"] }),
    line(3, "file", { files: ["bin/tool"] }),
  );
  const found = (path, more = {}) => summaries(wide, { path, stored: true, ...more });
  for (const path of ["src/here.ts", "src/gone.ts"]) expect(await found(path)).toEqual(["glob", "folder"]);
  for (const path of ["src/never.ts", "never.ts", "src/never/*", "bin/tool/never", "../never.ts"]) {
    expect(await found(path), path).toEqual([]);
    expect(await getActivity(wide.dir, { path })).toEqual([]);
  }
  expect(await found("src/new.ts", { plannedPath: true })).toEqual(["glob", "folder"]);
});

test("a reason outranks a fact with the same words", async () => {
  const ranked = tempRepo();
  append(
    ranked,
    line(1, "reason", { decisions: [{ title: "Validate with zod", rationale: "It infers the types" }] }),
    line(2, "fact", { decisions: [{ title: "Add zod" }] }),
  );
  expect(await summaries(ranked, "zod")).toEqual(["reason", "fact"]);
});
