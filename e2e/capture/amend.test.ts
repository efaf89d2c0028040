import { describe, expect, test } from "vitest";
import { LAYOUTS, prepared, project, succeeded } from "./project.ts";

describe.each(LAYOUTS)("making a commit again in the %s layout", (layout) => {
  test("an amend, and a soft reset, keep the id and the notes in one refreshed entry", () => {
    const repo = project(layout);
    const id = repo.work("a", "feat: add a\n\nIt is needed because of a mistaken belief.");
    const ways = {
      noEdit: () => repo.git("commit", "--amend", "--no-edit"),
      message: () => repo.git("commit", "--amend", "-m", "feat: message"),
      editor: () => succeeded(repo.gitWith({ message: "feat: editor\n" }, "commit", "--amend")),
      soft: () => {
        repo.git("reset", "--soft", "HEAD~1");
        repo.git("commit", "-m", "feat: soft");
      },
    };
    for (const [name, redo] of Object.entries(ways)) {
      repo.note(`**Decision**: decided ${name}`);
      repo.write({ [`${name}.txt`]: name });
      repo.git("add", `${name}.txt`);
      redo();
      expect(repo.id(), name).toBe(id);
      expect(repo.added()).toEqual([repo.entry()]);
      expect([repo.entry(), ...repo.pending()].at(-1).summary).toBe(repo.subjects().at(-1));
      expect(repo.entry().changes.files).toContain(`${name}.txt`);
      repo.expectClean();
    }
    expect(repo.titles()).toEqual(
      ["a", "noEdit", "message", "editor", "soft"].map((name) => `decided ${name}`),
    );
    expect(repo.entry().revised_at > repo.entry().created_at).toBe(true);
  });

  test("an amend that changes nothing leaves the entry's bytes, and an empty commit can be amended", () => {
    const repo = project(layout);
    repo.note("an empty one");
    repo.commit("chore: nothing");
    const [id, lines] = [repo.id(), repo.lines()];
    repo.git("commit", "--amend", "--no-edit", "--date=2001-01-01");
    expect(repo.lines()).toEqual(lines);
    repo.git("commit", "--amend", "-m", "chore: still nothing");
    expect(repo.entry()).toMatchObject({ context_id: id, summary: "chore: still nothing" });
  });

  test("later post-rewrite hooks and git notes get the final id of an amend", () => {
    const repo = project(layout);
    repo.write({ ".git/hooks/post-rewrite": `${repo.read(".git/hooks/post-rewrite")}cat > ../seen\n` });
    repo.git("config", "notes.rewriteRef", "refs/notes/commits");
    repo.work("a");
    const old = repo.git("rev-parse", "HEAD");
    repo.git("notes", "add", "-m", "a git note");
    repo.git("commit", "--amend", "-m", "feat: reworded");
    expect(repo.read("../seen")).toBe(`${old} ${repo.git("rev-parse", "HEAD")}\n`);
    expect(repo.git("notes", "show")).toBe("a git note");
    expect(repo.git("rev-parse", "HEAD@{1}")).toBe(old);
  });

  test("after a mixed reset the entry returns with its files, and joins no unrelated commit", () => {
    const repo = project(layout);
    const id = repo.work("a");
    repo.git("reset", "HEAD~1");
    repo.commit("feat: unrelated", { "other.txt": "o\n" });
    expect(repo.added()).toEqual([repo.entry()]);
    expect(repo.titles()).toEqual([]);
    expect(repo.status()).toBe("?? a.txt");
    repo.commit("feat: a again", { "a.txt": "a\n" });
    expect(repo.id()).toBe(id);
    expect(repo.titles()).toEqual(["decided a"]);
    expect(repo.stored("leftovers")).toEqual([]);
    repo.expectClean();
  });

  test("an undone entry that `add -A` sweeps up does not join unrelated work", () => {
    const repo = project(layout);
    const id = repo.work("a");
    repo.git("reset", "HEAD~1");
    repo.run("rm", ["a.txt"]);
    repo.write({ "other.txt": "o\n" });
    repo.git("add", "-A");
    repo.git("commit", "-m", "feat: unrelated");
    expect(repo.added()).toEqual([repo.entry()]);
    expect(repo.stored("leftovers").map((entry) => entry.context_id)).toEqual([id]);
    repo.expectClean();
  });

  test("committed again in parts, each decision follows its file", () => {
    const repo = project(layout);
    repo.note("**Decision**: about a\n**Files**: a.txt");
    repo.note("**Decision**: about b\n**Files**: b.txt");
    repo.commit("feat: both", { "a.txt": "a\n", "b.txt": "b\n" });
    const id = repo.id();
    repo.git("reset", "HEAD~1");
    repo.commit("feat: a", { "a.txt": "a\n" });
    expect([repo.id(), repo.titles()]).toEqual([id, ["about a"]]);
    repo.commit("feat: b", { "b.txt": "b\n" });
    expect(repo.titles()).toEqual(["about b"]);
    expect(repo.entries()).toHaveLength(3);
    repo.expectClean();
  });
});

describe.each(LAYOUTS)("a squash in the %s layout", (layout) => {
  function expectMerged(repo, ids, names) {
    const entry = repo.entry();
    expect(ids).not.toContain(entry.context_id);
    expect(entry.git.trailers["Context-Refs"]).toBe(ids.join(", "));
    expect(repo.titles()).toEqual(names.map((name) => `decided ${name}`));
    expect(entry.changes.files).toEqual(expect.arrayContaining(names.map((name) => `${name}.txt`)));
    expect(
      repo
        .added()
        .map((added) => added.context_id)
        .sort(),
    ).toEqual([...ids, entry.context_id].sort());
    const trailers = [
      `Context-Id: ${entry.context_id}`,
      `Context-Refs: ${ids[0]}, ${ids[1]}`,
      `Context-Refs: ${ids[2]}`,
    ];
    expect(repo.message().split("\n").slice(-3)).toEqual(trailers);
    repo.expectClean();
  }

  const names = ["a", "b", "c"];
  const ways = {
    "reset --soft": (repo) => {
      repo.git("reset", "--soft", "HEAD~3");
      repo.git("commit", "-m", "feat: all three");
    },
    "mixed reset": (repo) => {
      repo.git("reset", "HEAD~3");
      repo.git("add", "*.txt");
      repo.git("commit", "-m", "feat: all three");
    },
    "merge --squash": (repo) => {
      repo.git("switch", "main");
      repo.git("merge", "--squash", "topic");
      repo.git("commit");
    },
    "rebase squash": (repo) =>
      succeeded(repo.rebase("main", ["pick HEAD~2", "squash HEAD~1", "squash HEAD"])),
    "rebase fixup": (repo) => succeeded(repo.rebase("main", ["pick HEAD~2", "fixup HEAD~1", "fixup HEAD"])),
  };

  const onTopic = prepared((repo) => {
    repo.git("switch", "-c", "topic");
    return { ids: names.map((name) => repo.work(name)) };
  });

  test.each(Object.keys(ways))("by %s gives one merged entry", (way) => {
    const { repo, ids } = onTopic(layout);
    ways[way](repo);
    expectMerged(repo, ids, names);

    const merged = repo.id();
    repo.git("commit", "--amend", "-m", "feat: reworded");
    expect(repo.id()).toBe(merged);
    expectMerged(repo, ids, names);
  });

  test("by autosquash, under a later commit, keeps each reason with its own subject", () => {
    const repo = project(layout);
    repo.commit("feat: a\n\nCached because reads dominate.", { "a.txt": "a\n" });
    const first = repo.id();
    const later = repo.work("later");
    repo.commit("squash! feat: a\n\nBounded because memory is tight.", { "a.txt": "a2\n" });
    const second = repo.id();
    succeeded(repo.run("git", ["rebase", "-i", "--autosquash", "HEAD~3"]));
    expect(repo.entry("HEAD^").git.trailers["Context-Refs"]).toBe(`${first}, ${second}`);
    expect(repo.entry("HEAD^").decisions.map((decision) => decision.rationale)).toEqual([
      "Cached because reads dominate.",
      "Bounded because memory is tight.",
    ]);
    expect(repo.added().map((entry) => entry.context_id)).toEqual([later]);
    repo.expectClean();
  });

  test("keeps the decisions of commits that cancel out", () => {
    const repo = project(layout);
    const ids = [repo.work("a"), repo.work("b")];
    repo.note("**Decision**: decided c");
    repo.git("rm", "b.txt");
    repo.git("commit", "-m", "drop b");
    ids.push(repo.id());
    repo.git("reset", "--soft", "HEAD~3");
    repo.git("commit", "-m", "feat: only a");
    expect(repo.entry().git.trailers["Context-Refs"]).toBe(ids.join(", "));
    expect(repo.titles()).toEqual(["decided a", "decided b", "decided c"]);
  });

  test("by hand writes a merged entry, which the next commit carries", () => {
    const repo = project(layout);
    const ids = [repo.work("a"), repo.work("b")];
    const [merged] = JSON.parse(repo.whytrail(["squash", ...ids, "-m", "both", "--json"]).stdout);
    expect(merged).toMatchObject({ summary: "both", git: { trailers: { "Context-Refs": ids.join(", ") } } });
    expect(merged.decisions.map((decision) => decision.title)).toEqual(["decided a", "decided b"]);
    repo.commit("feat: more a", { "a.txt": "more\n" });
    expect(repo.ids()).toEqual(expect.arrayContaining([...ids, merged.context_id]));
    expect(repo.titles()).toEqual([]);
    repo.expectClean();
    expect(repo.whytrail(["squash", ids[0]]).status).toBe(2);
    expect(repo.whytrail(["squash", ids[0], "ffffffff"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("ffffffff"),
    });
  });
});
