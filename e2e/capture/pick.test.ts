import { describe, expect, test } from "vitest";
import { LAYOUTS, project, succeeded } from "./project.ts";

const statuses = (repo) =>
  Object.fromEntries(
    JSON.parse(repo.whytrail(["history", "--json"]).stdout).map((entry) => [entry.context_id, entry.status]),
  );

describe.each(LAYOUTS)("in the %s layout", (layout) => {
  test("a cherry-pick brings only its own entry, unchanged, and takes no note", () => {
    const repo = project(layout);
    repo.git("switch", "-c", "topic");
    const ids = ["a", "b", "c", "d"].map((name) => repo.work(name));
    repo.git("switch", "main");
    repo.note("about something else");
    repo.git("cherry-pick", "-x", "topic~2");
    expect(repo.added()).toEqual([repo.entry("topic~2")]);
    repo.git("cherry-pick", "topic", "topic~3");
    expect(repo.ids().sort()).toEqual([...repo.ids("topic~4"), ids[0], ids[1], ids[3]].sort());
    expect([repo.notes().length, repo.pending()]).toEqual([1, []]);
    repo.git("merge", "--no-edit", "topic");
    expect(repo.entries()).toHaveLength(5);
    repo.expectClean();
  });

  test.each([
    ["revert", "--no-edit"],
    ["revert", "--edit"],
    ["revert", "-n"],
  ])("%s %s loses no entry, and reverts the old one", (...args) => {
    const repo = project(layout);
    const [a] = [repo.work("a"), repo.work("b")];
    const before = repo.ids();
    repo.git(...args, "HEAD^");
    if (args[1] === "-n") repo.git("commit", "-m", "back out a");
    const revert = repo.id();
    expect(statuses(repo)[a]).toBe("reverted");
    repo.work("c");
    expect(repo.entries().find((entry) => entry.context_id === revert).reverts).toEqual([a]);
    expect(repo.ids()).toEqual(expect.arrayContaining(before));
    expect([statuses(repo)[a], repo.entries().length]).toEqual(["reverted", 5]);
    repo.expectClean();
  });

  test("reverting several leaves entries pending, and the next commit stores them all", () => {
    const repo = project(layout);
    const ids = [repo.work("a"), repo.work("b")];
    repo.git("revert", "--no-edit", "HEAD", "HEAD^");
    expect(ids.map((id) => statuses(repo)[id])).toEqual(["reverted", "reverted"]);
    const reverts = [repo.id("HEAD^"), repo.id()];
    repo.work("c");
    expect(repo.ids()).toEqual(expect.arrayContaining([...ids, ...reverts]));
    repo.git("commit", "--amend", "-m", "feat: c, reworded");
    expect([repo.entries().length, repo.titles(), repo.pending()]).toEqual([6, ["decided c"], []]);
    repo.expectClean();
  });

  test("a squash of reverts keeps what each of them did", () => {
    const repo = project(layout);
    const old = repo.work("a");
    repo.git("switch", "-c", "topic");
    repo.git("revert", "--no-edit", "HEAD");
    const tried = repo.work("b");
    repo.git("revert", "--no-edit", "HEAD");
    repo.git("switch", "main");
    repo.git("merge", "--squash", "topic");
    repo.git("commit");
    expect(repo.message()).toContain("    This reverts commit");
    expect(statuses(repo)).toMatchObject({ [old]: "reverted", [tried]: "reverted", [repo.id()]: "active" });
    expect([new Set(repo.ids()).size, repo.pending()]).toEqual([5, []]);
    repo.expectClean();
  });

  test("a revert that is reverted, and reverted again, gives each commit its own entry", () => {
    const repo = project(layout);
    const a = repo.work("a");
    const work = repo.git("rev-parse", "HEAD");
    repo.git("revert", "--no-edit", "HEAD");
    repo.work("b");
    repo.git("revert", "--no-edit", "HEAD^");
    expect([statuses(repo)[a], repo.id() === a]).toEqual(["active", false]);
    repo.git("revert", "--no-edit", work);
    repo.work("c");
    expect([statuses(repo)[a], new Set(repo.ids()).size, repo.pending()]).toEqual(["reverted", 7, []]);
    repo.expectClean();
  });

  test("a pick, a revert or an amend that comes to nothing stops, as in plain git", () => {
    const repo = project(layout);
    repo.git("switch", "-c", "topic");
    repo.work("a");
    repo.git("switch", "main");
    repo.commit("feat: the same", { "a.txt": "a\n" });
    const same = repo.git("rev-parse", "HEAD");
    const stops = (...args) => {
      const head = repo.git("rev-parse", "HEAD");
      expect(repo.run("git", args), args.join(" ")).toMatchObject({
        stderr: expect.stringContaining("nothing to commit"),
      });
      expect(repo.git("rev-parse", "HEAD")).toBe(head);
    };
    stops("cherry-pick", "topic");
    expect(repo.status()).toBe("");
    repo.git("cherry-pick", "--skip");
    repo.git("rm", "a.txt");
    stops("commit", "--amend", "--no-edit");
    repo.git("commit", "-m", "feat: by hand");
    stops("revert", "--no-edit", same);
    repo.git("switch", "--detach", same);
    repo.git("cherry-pick", "--keep-redundant-commits", "topic");
    expect(repo.titles()).toEqual(["decided a"]);
    repo.expectClean();
  });

  test.each(["cherry-pick", "rebase", "amend"])(
    "a %s keeps the reason of a commit that a host squashed",
    (way) => {
      const repo = project(layout);
      repo.git("switch", "-c", "release");
      repo.work("upstream");
      repo.git("switch", "main");
      repo.commit("fix: resolve realpath, because symlinks broke lookup", { "a.txt": "a\n" });
      repo.git("reset", "--soft", "HEAD^");
      succeeded(repo.gitWith({ WHYTRAIL: "0" }, "commit", "-m", "Fix view lookup (#5)"));
      if (way === "amend")
        for (const number of [6, 7]) repo.git("commit", "--amend", "-m", `Fix it (#${number})`);
      else if (way === "rebase") repo.git("rebase", "release");
      else {
        repo.git("switch", "release");
        repo.git("cherry-pick", "-x", "main");
        expect(repo.whytrail(["why", "a.txt:1"]).stdout).toContain("symlinks");
        repo.git("switch", "main");
        repo.git("merge", "--no-edit", "release");
      }
      expect(repo.whytrail(["why", "a.txt:1"]).stdout).toContain("symlinks");
      expect(repo.pending()).toEqual([]);
    },
  );

  test("checking out old files loses no entry", () => {
    const repo = project(layout);
    repo.commit("feat: change", { "base.txt": "changed\n" });
    const before = repo.lines();
    repo.git("checkout", "--no-overlay", "HEAD^", "--", ".");
    repo.git("commit", "-m", "go back");
    expect(repo.lines()).toEqual(expect.arrayContaining(before));
    expect(repo.entry().reverts).toBeUndefined();
    repo.expectClean();
  });

  test("reverting the commit that brought .context/ loses no entry", () => {
    const repo = project(layout);
    const first = repo.id();
    repo.git("revert", "--no-edit", "HEAD");
    expect(repo.pending().map((entry) => entry.context_id)).toEqual([first, repo.id()]);
  });
});

test("with a remote, two branches merge where no merge driver applies", () => {
  const repo = project("auto");
  repo.git("remote", "add", "origin", "../host");
  repo.git("branch", "other");
  repo.work("a");
  repo.git("switch", "other");
  repo.work("b");
  repo.git("clone", "--bare", ".", "../host");
  const merged = repo.at("host").run("git", ["merge-tree", "--write-tree", "main", "other"]);
  succeeded(merged);
  expect(
    repo
      .at("host")
      .git("ls-tree", "-r", "--name-only", merged.stdout.trim(), ".context/history/entries")
      .split("\n"),
  ).toHaveLength(2);
});

describe("commits.jsonl", () => {
  const path = ".context/history/commits.jsonl";
  const filler = (count) =>
    Array.from({ length: count }, (_, n) => `{"id":"old-${n}-000","summary":"${"x".repeat(1000)}"}\n`).join(
      "",
    );

  test.each([
    ["at its limit", 140],
    ["unread when it is large", 2200],
  ])("rolls into an archive %s, byte for byte", (_, count) => {
    const repo = project("single");
    const full = repo.read(path) + filler(count);
    repo.commit("import", { [path]: full });
    const id = repo.work("a");
    repo.git("commit", "--amend", "-m", "feat: a, reworded");
    const archive = repo.git("ls-files", ".context/history/archives");
    expect(repo.read(archive) === full).toBe(true);
    expect(JSON.parse(repo.read(path)).context_id).toBe(id);
    expect(repo.read(".context/history/commits.md").match(/^\| \d/gm)).toHaveLength(1);
    repo.expectClean();
  });

  test("a roll drags no entry through a pick or a drop, and a reset undoes it", () => {
    const repo = project("single");
    repo.commit("import", { [path]: repo.read(path) + filler(126) });
    repo.git("branch", "release");
    repo.note("words ".repeat(400));
    const dropped = repo.work("a");
    const rolling = repo.work("b");
    expect(repo.git("diff", "--name-only", "HEAD^")).toContain("archives/");

    repo.git("reset", "HEAD^");
    repo.commit("feat: b again", { "b.txt": "b\n" });
    expect([repo.id(), repo.entries().length]).toEqual([rolling, 129]);
    repo.expectClean();

    repo.git("switch", "release");
    repo.git("cherry-pick", "main");
    succeeded(repo.whytrail(["flush"]));
    expect([repo.ids().includes(rolling), repo.ids().includes(dropped)]).toEqual([true, false]);
    repo.git("switch", "main");
    succeeded(repo.rebase("HEAD~2", ["drop HEAD^", "pick HEAD"]));
    expect([repo.ids().includes(dropped), repo.entries().length]).toEqual([false, 128]);
    repo.expectClean();
  });
});
