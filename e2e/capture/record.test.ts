import { describe, expect, test } from "vitest";
import { bareProject, succeeded } from "./project.ts";

const json = (repo, ...args) => {
  const outcome = repo.whytrail([...args, "--json"]);
  succeeded(outcome);
  return JSON.parse(outcome.stdout);
};

describe("a commit that was only read from git", () => {
  test("keeps its id, date and message when it is given a note", () => {
    const repo = bareProject();
    repo.write({ "a.txt": "a\n" });
    repo.git("add", "-A");
    repo.git("commit", "--date=2020-02-03T04:05:06+05:30", "-m", "Add a\n\n- tulip\n- rose");
    const [read] = json(repo, "history");
    expect(read.origin).toBe("git-log");
    repo.init();
    json(repo, "log", "--commit", "HEAD", "--decision", "learned later");
    json(repo, "log", "--commit", read.context_id, "--decision", "later still");
    const [stored, ...others] = json(repo, "search", "tulip");
    expect(others).toEqual([]);
    expect(stored).toMatchObject({ context_id: read.context_id, origin: "pending", git: read.git });
    expect(Date.parse(stored.created_at)).toBe(Date.parse(read.created_at));
    expect(stored.decisions.map(({ title }) => title).slice(-2)).toEqual(["learned later", "later still"]);

    json(repo, "forget", read.context_id);
    json(repo, "log", "--commit", "HEAD", "--decision", "daffodil");
    expect(json(repo, "search", "daffodil")).toHaveLength(1);
  });
});
