import { expect, test } from "vitest";
import { LAYOUTS, prepared, project } from "./project.ts";

const tried = prepared((repo) => {
  repo.note("**Decision**: tried a cache");
  repo.commit("feat: cache", { "base.txt": "base\ncached\nbase\n", "new.txt": "new\n" });
  return { id: repo.id() };
});

test.each([
  ["split", "unstaged"],
  ["split", "swept up"],
  ["single", "left over"],
])("in the %s layout, the entry of discarded work that is %s joins no later commit", (layout, where) => {
  const { repo, id } = tried(layout);
  repo.git("reset", "HEAD^");
  if (where === "left over") repo.commit("feat: unrelated", { "other.txt": "o\n" });
  repo.git("reset", "--hard");
  if (where === "swept up") repo.git("add", ".context");
  repo.commit("feat: something else", { "base.txt": "base\nelse\n" });
  expect([repo.added(), repo.titles(), repo.status()]).toEqual([[repo.entry()], [], "?? new.txt"]);
  repo.commit("feat: by chance the same line", { "base.txt": "base\ncached\n" });
  expect([repo.titles(), repo.stored("leftovers").map((entry) => entry.context_id)]).toEqual([[], [id]]);
});

test("an amend does not take the entry of discarded work either", () => {
  const { repo, id } = tried("split");
  repo.git("reset", "HEAD^");
  repo.git("reset", "--hard");
  repo.write({ "base.txt": "else\n" });
  repo.git("commit", "-a", "--amend", "--no-edit");
  expect([repo.ids().includes(id), repo.entries().length, repo.status()]).toEqual([false, 1, "?? new.txt"]);
});

test("work that was stashed and brought back keeps its entry", () => {
  const { repo, id } = tried("split");
  repo.git("reset", "HEAD^");
  repo.git("stash");
  repo.git("stash", "pop");
  repo.git("commit", "-am", "feat: cache again");
  expect([repo.id(), repo.titles()]).toEqual([id, ["tried a cache"]]);
});

test("work that was stashed, brought back and touched up keeps its entry", () => {
  const { repo, id } = tried("split");
  repo.git("reset", "HEAD^");
  repo.git("stash");
  repo.git("stash", "pop");
  repo.commit("feat: cache again", { "base.txt": "base\ncached;\nbase\n" });
  expect([repo.id(), repo.titles()]).toEqual([id, ["tried a cache"]]);
});

test("work that was undone and written in other words keeps its entry", () => {
  const { repo, id } = tried("split");
  repo.git("reset", "HEAD^");
  repo.commit("feat: cache again", { "base.txt": "base\nmemoised\n" });
  expect([repo.id(), repo.titles()]).toEqual([id, ["tried a cache"]]);
});

test("commits that overwrote each other, undone one at a time, all keep their entries", () => {
  const { repo, id } = tried("split");
  const ids = [id];
  for (const text of ["second", "third"]) {
    repo.commit(`feat: ${text}`, { "base.txt": `${text}\n` });
    ids.push(repo.id());
  }
  for (const _ of ids) repo.git("reset", "HEAD^");
  repo.git("commit", "-am", "feat: all");
  expect(repo.entry().git.trailers["Context-Refs"]).toBe(ids.join(", "));
});

test.each(LAYOUTS)(
  "in the %s layout, work that was undone and restored takes its entry with it",
  (layout) => {
    for (const [reset, restore] of [
      ["--mixed", []],
      ["--soft", ["--staged", "--worktree"]],
    ]) {
      const { repo, id } = tried(layout);
      repo.git("reset", reset, "HEAD^");
      repo.git("restore", ...restore, "base.txt");
      repo.write({ "base.txt": "base\nelse\n" });
      repo.git("commit", "-m", "feat: something else", "base.txt");
      expect([repo.ids().includes(id), repo.titles()], reset).toEqual([false, []]);
    }
  },
);

test.each(LAYOUTS)(
  "in the %s layout, a reset leaves nothing of ours in git's way, and can be undone",
  (layout) => {
    const { repo, id } = tried(layout);
    repo.git("branch", "ahead");
    repo.git("reset", "HEAD^");
    expect(repo.status()).toBe(" M base.txt\n?? new.txt");
    repo.git("reset", "ahead");
    repo.expectClean();
    repo.git("reset", "--soft", "HEAD^");
    repo.git("restore", "--staged", ".");
    expect(repo.status()).toBe(" M base.txt\n?? new.txt");
    repo.run("rm", ["new.txt"]);
    repo.git("restore", "base.txt");
    repo.git("merge", "ahead");
    expect(repo.id()).toBe(id);
    repo.expectClean();
  },
);

test("a soft reset is noticed when it leaves ORIG_HEAD as it was last seen", () => {
  const { repo } = tried("split");
  repo.git("branch", "ahead");
  for (const target of ["HEAD^", "ahead"]) repo.git("reset", target);
  repo.git("reset", "--soft", "HEAD^");
  repo.git("restore", "--staged", ".");
  expect(repo.status()).toBe(" M base.txt\n?? new.txt");
});

test("a reset leaves an undone import in the work tree", () => {
  const { repo } = tried("split");
  repo.commit("import", { ".context/history/archives/old.jsonl": '{"summary":"old"}\n' });
  repo.git("reset", "HEAD^");
  expect(repo.status()).toBe("?? .context/history/archives/old.jsonl");
});

test("an undone commit's note is stranded as soon as its work is gone, and not while that is stashed", () => {
  const repo = project("split");
  const stranded = () =>
    JSON.parse(repo.whytrail(["show", "--json"]).stdout).stranded?.map(({ text }) => text);
  repo.work("a");
  repo.git("reset", "HEAD~1");
  expect(stranded()).toBeUndefined();
  repo.git("stash", "-u");
  expect(stranded()).toBeUndefined();
  repo.git("stash", "drop");
  expect(stranded()).toEqual(["**Decision**: decided a"]);
  repo.git("reset", "--hard", "HEAD@{2}");
  expect([repo.titles(), stranded()]).toEqual([["decided a"], undefined]);
});
