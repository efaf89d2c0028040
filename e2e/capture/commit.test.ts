import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bareProject, LAYOUTS, project, SECRET, succeeded } from "./project.ts";

describe.each(LAYOUTS)("a commit in the %s layout", (layout) => {
  test("carries one entry and one trailer, and takes the notes", () => {
    const repo = project(layout);
    const before = repo.git("rev-parse", "HEAD");
    succeeded(
      repo.whytrail([
        "log",
        "--decision",
        "Use Postgres",
        "--reason",
        "one backup",
        "--rejected",
        "Redis | a second server",
      ]),
    );
    repo.write({ "queue.ts": "export {};\n" });
    repo.git("add", "queue.ts");
    const { stderr } = repo.run("git", ["commit", "-m", "feat: add a queue"]);

    expect(repo.added()).toEqual([repo.entry()]);
    expect(repo.entry()).toMatchObject({
      summary: "feat: add a queue",
      git: { branch: "main" },
      changes: { files: ["queue.ts"] },
      decisions: [
        { title: "Use Postgres", rationale: "one backup", rejected_alternatives: [{ option: "Redis" }] },
      ],
    });
    expect(repo.entry().git.commit_sha).toBeUndefined();
    const idTime = Number.parseInt(repo.id().replace("-", "").slice(0, 12), 16);
    expect(Math.abs(Date.parse(repo.entry().created_at) - idTime)).toBeLessThan(60_000);
    expect(repo.message()).toBe(`feat: add a queue\n\nContext-Id: ${repo.id()}`);
    expect(stderr).toBe(`whytrail: sealed as ${repo.git("rev-parse", "--short=7", "HEAD")} (1 decision)\n`);
    expect(repo.git("diff", "--name-only", "HEAD^", "HEAD", "--", ".context").split("\n")).toEqual(
      layout === "single"
        ? [".context/history/commits.jsonl", ".context/history/commits.md"]
        : [`.context/history/entries/${repo.entry().created_at.slice(0, 7)}/${repo.id()}.jsonl`],
    );
    for (const ref of ["HEAD", "main"]) {
      expect(repo.git("rev-parse", `${ref}@{1}`)).toBe(before);
      expect(repo.git("reflog", "--format=%H %gs", ref).split("\n")[0]).toBe(
        `${repo.git("rev-parse", "HEAD")} commit: feat: add a queue`,
      );
    }
    expect(repo.notes()).toEqual([]);
    expect(repo.pending()).toEqual([]);
    repo.expectClean();
  });

  test("is sealed however it is made, and leaves other work as it was", () => {
    const repo = project(layout);
    repo.commit("chore: files", { "a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n" });
    repo.write({ "../m": "from a file\n\nbody\n---\nmore\n" });
    const ways = {
      file: () => repo.run("git", ["commit", "-F", "../m", "a.txt"]),
      editor: () => repo.gitWith({ message: "from the editor\n" }, "commit", "-v", "a.txt"),
      signed: () => repo.run("git", ["commit", "-s", "-m", "signed off", "--only", "a.txt"]),
      literal: () => repo.run("git", ["--literal-pathspecs", "commit", "-m", "literal", "a.txt"]),
    };
    repo.write({ "b.txt": "staged\n", "untracked.txt": "u\n" });
    repo.git("add", "b.txt");
    repo.write({ "b.txt": "staged, then edited\n", "c.txt": "unstaged\n" });
    for (const [name, commit] of Object.entries(ways)) {
      repo.write({ "a.txt": `${name}\n` });
      succeeded(commit());
      expect(
        repo.added().filter((entry) => !entry.git.commit_sha),
        name,
      ).toEqual([repo.entry()]);
      expect(repo.entry().changes.files).toEqual(["a.txt"]);
      expect(repo.status()).toBe("MM b.txt\n M c.txt\n?? untracked.txt");
      expect(repo.git("show", ":b.txt")).toBe("staged");
    }
    succeeded(repo.run("git", ["commit", "-p", "-m", "in part"], { input: "n\ny\n" }));
    expect(repo.entry().changes.files).toEqual(["b.txt", "c.txt"]);
    repo.git("commit", "-a", "-m", "all");
    expect(repo.entry().changes.files).toEqual(["b.txt"]);
    repo.git("checkout", "-q", "--detach");
    repo.git("commit", "--allow-empty", "-m", "empty and detached");
    expect(repo.entry()).toMatchObject({ changes: { files: [] }, git: { branch: "HEAD" } });
    expect(repo.status()).toBe("?? untracked.txt");
  });

  test("as the root, before .context/ is added", () => {
    const repo = bareProject();
    if (layout === "split") repo.git("remote", "add", "origin", "../nowhere");
    expect(repo.init().stdout).toContain(`Layout  ${layout}`);
    repo.work("first");
    expect(repo.entries()).toEqual([repo.entry()]);
    expect(repo.git("rev-list", "--count", "HEAD")).toBe("1");
    expect(repo.status()).not.toContain("history");
  });

  test("that is aborted, holds only history, or merges has no entry and keeps the notes", () => {
    const repo = project(layout);
    repo.git("switch", "-c", "side");
    repo.work("side");
    repo.git("switch", "main");
    repo.work("main");
    repo.note("still waiting");
    repo.git("merge", "--no-ff", "--no-commit", "side");
    repo.git("commit", "-m", "merge side");
    repo.git("commit", "--amend", "-m", "merge the side");
    expect(repo.message()).toBe("merge the side");
    expect(repo.entries()).toHaveLength(3);
    repo.commit("import", { ".context/history/archives/old.jsonl": '{"summary":"old"}\n' });
    expect(repo.message()).toBe("import");
    expect(repo.entries()).toHaveLength(4);

    const head = repo.git("rev-parse", "HEAD");
    repo.write({ "base.txt": "edited\n", "../template": "subject\n\n# fill in\n" });
    for (const args of [
      ["commit", "-a"],
      ["commit", "-a", "-v"],
      ["commit", "-a", "-t", "../template"],
      ["-c", "core.commentChar=;", "commit", "-a", "-v"],
      ["commit", "-a", "-m", " "],
      ["commit", "-a", "-s", "-m", ""],
      ["-c", "core.commentChar=;", "commit", "-a", "--cleanup=strip", "-m", "; a comment"],
    ]) {
      expect(repo.run("git", args).status, args.join(" ")).toBe(1);
    }
    expect(repo.gitWith({ GIT_EDITOR: "sed -i.bak 1d" }, "commit", "-a", "-e", "-m", "gone").status).toBe(1);
    expect(repo.git("rev-parse", "HEAD")).toBe(head);
    expect(repo.notes()).toEqual(["still waiting"]);
  });

  test("with a copied message gets a new id", () => {
    const repo = project(layout);
    const first = repo.work("a");
    repo.write({ "base.txt": "1\n" });
    repo.git("commit", "-a", "-C", "HEAD");
    const second = repo.id();
    repo.commit(repo.message(), { "base.txt": "2\n" });
    expect(new Set([first, second, repo.id()]).size).toBe(3);
    expect(repo.titles()).toEqual([]);
    expect(repo.entries()).toHaveLength(4);
    repo.expectClean();
  });

  test("with a secret in its message keeps the message, redacts the entry and warns", () => {
    const repo = project(layout);
    repo.note(`Rotated ${SECRET} because it leaked`);
    const { stderr } = repo.run("git", ["commit", "--allow-empty", "-m", `fix: drop ${SECRET}`]);
    expect(stderr).toContain("seems to hold a secret");
    expect(stderr).not.toContain(SECRET);
    expect(repo.message()).toContain(SECRET);
    expect(repo.entry().summary).toBe("fix: drop [REDACTED]");
    expect(repo.run("git", ["grep", "-F", SECRET, "HEAD"]).status).toBe(1);
    expect(repo.run("grep", ["-rF", SECRET, ".git/whytrail", ".context"]).stdout).toBe("");
  });
});

describe("the rest of the commit", () => {
  test.each([
    ["subject", "subject\n\n"],
    ["#123 starts like a comment", "#123 starts like a comment\n\n"],
    ["修复缓存\n\n因为单位不对", "修复缓存\n\n因为单位不对\n\n"],
    ["s\n\nsee https://example.com/a\nKey:value", "s\n\nsee https://example.com/a\nKey:value\n\n"],
    ["s\n\nbody\n---\ndiff", "s\n\nbody\n---\ndiff\n\n"],
    ["s\n\nReviewed-by: A <a@example.com>\n  wrapped", "s\n\nReviewed-by: A <a@example.com>\n  wrapped\n"],
    [
      "s\n\nThe log had\n  Context-Id: req-12345678\nin it",
      "s\n\nThe log had\n  Context-Id: req-12345678\nin it\n\n",
    ],
    ["fix: looks like a trailer", "fix: looks like a trailer\n\n"],
    ["s\n\nContext-Id: is what we call it", "s\n\nContext-Id: is what we call it\n"],
  ])("the message %j gains the trailer and nothing else, from either hook", (typed, start) => {
    const repo = project();
    for (const args of [
      ["-m", typed],
      ["-e", "--cleanup=whitespace", "--no-status", "-m", typed],
    ]) {
      repo.git("commit", "--allow-empty", ...args);
      const [entry] = repo.added();
      expect(repo.message()).toBe(`${start}Context-Id: ${entry.context_id}`);
    }
  });

  test("author, dates, encoding and bytes stay as they were", () => {
    const repo = project();
    writeFileSync(join(repo.sandbox.dir, "m"), Buffer.from("caf\xe9 au lait\n", "latin1"));
    const dates = { GIT_AUTHOR_DATE: "@1000000000 +0530", GIT_COMMITTER_DATE: "@1100000000 -0700" };
    succeeded(
      repo.gitWith(
        dates,
        "-c",
        "i18n.commitEncoding=ISO-8859-1",
        "commit",
        "--allow-empty",
        "--author",
        "Ann O <ann@example.com>",
        "-F",
        "../m",
      ),
    );
    expect(repo.git("cat-file", "commit", "HEAD").split("\n").slice(2, 5)).toEqual([
      "author Ann O <ann@example.com> 1000000000 +0530",
      "committer Test Author <author@example.com> 1100000000 -0700",
      "encoding ISO-8859-1",
    ]);
    expect(repo.git("log", "-1", "--format=%s")).toBe("café au lait");
    expect(repo.entry().summary).toBe("café au lait");
  });

  test("an empty message stays empty", () => {
    const repo = project();
    repo.git("commit", "--allow-empty", "--allow-empty-message", "-m", "");
    expect(repo.message()).toBe("");
    expect(repo.added()).toHaveLength(1);
  });
});

describe("an entry", () => {
  test("joins the notes, the message and the diff, and invents nothing", () => {
    const repo = project();
    repo.note("**Bug**: Totals were off\n**Root cause**: rounded twice");
    repo.commit("fix: round once\n\nRound at the end instead of per row, because errors add up.", {
      "sum.ts": "// Integers, because floats drift on long invoices.\nconst cents = 1;\n",
      "sum.test.ts": "test('sums', () => {});\n",
    });
    const entry = repo.entry();
    expect(entry.bugs[0]).toMatchObject({ root_cause: "rounded twice", source: "note" });
    expect(entry.decisions.map((decision) => decision.source)).toEqual(["message", "comment"]);
    expect(entry.tests.map((run) => run.result)).toEqual(["not run"]);
  });

  test("names the coding agent, unless the project says not to", () => {
    const repo = project();
    const commit = () =>
      repo.gitWith(
        { CLAUDECODE: "1" },
        "commit",
        "--allow-empty",
        "-m",
        "x\n\nCo-Authored-By: Claude Opus 4 <noreply@anthropic.com>",
      );
    commit();
    expect(repo.entry().producer).toEqual({
      tool: "claude-code",
      llm: { provider: "anthropic", model: "Claude Opus 4" },
    });
    repo.write({ ".context/config.json": '{"history": {"producer": false}}' });
    commit();
    expect(repo.entry().producer).toEqual({ tool: "whytrail" });
  });

  test("lists 1,000 files with the true count, and holds 256 KB of text", () => {
    const repo = project("split");
    repo.write(Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [`many/${n}.txt`, `${n}`])));
    for (const word of ["first", "second", "third"])
      repo.note(`${word}\n${"some words here. ".repeat(6000)}`);
    repo.write({ "../m": `big\n\n${"An explanation of the change that goes on.\n".repeat(9000)}` });
    repo.git("add", "many");
    expect(repo.run("git", ["commit", "-q", "-F", "../m"]).stderr).toContain("1 note did not fit");
    const { changes, decisions, bugs, tests } = repo.entry();
    expect([changes.files.length, changes.file_count]).toEqual([1000, 1001]);
    expect(JSON.stringify([decisions, bugs, tests]).length).toBeLessThanOrEqual(256 * 1024);
    expect(repo.notes().map((text) => text.slice(0, 5))).toEqual(["third"]);
  });

  test("of another tool is kept byte for byte when the trailer names it", () => {
    const repo = project();
    const id = "019D95C4-4BD3-7F43-A426-000000000001";
    const line = `{"context_id": "${id}",  "summary": "theirs"}`;
    const path = ".context/history/commits.jsonl";
    repo.note("not for their entry");
    repo.commit(`feat: x\n\nContext-Id: ${id}`, { "x.txt": "x\n", [path]: `${repo.read(path)}${line}\n` });
    expect(repo.lines().slice(1)).toEqual([line]);
    expect(repo.id()).toBe(id);
    expect(repo.notes()).toHaveLength(1);

    repo.commit("feat: y", {
      "y.txt": "y\n",
      [path]: `${repo.read(path)}{"id": "unnamed-1", "summary": "s"}`,
    });
    expect(repo.added().map((entry) => entry.summary)).toEqual(["s", "feat: y"]);
    repo.expectClean();
  });
});

describe("commits.md", () => {
  const path = ".context/history/commits.md";

  test("has a row an entry, with its cells escaped", () => {
    const repo = project();
    repo.note("**Decision**: a | b <img src=x>\n**Risk**: line one\nline two");
    repo.commit("feat: [x](javascript:y)");
    expect(repo.read(path).split("\n").slice(2)).toEqual([
      "<!-- prettier-ignore -->",
      "| Date | Context-Id | Commit | Summary | Decisions | Bugs | Risk |",
      "| --- | --- | --- | --- | --- | --- | --- |",
      expect.stringContaining("chore: start"),
      `| ${repo.entry().created_at.slice(0, 10)} | ${repo.id()} |  | feat: \\[x](javascript:y) | a \\| b &lt;img src=x> |  | line one line two |`,
      "",
    ]);
  });

  test("lists no fact from the diff among the decisions", () => {
    const repo = project();
    repo.commit("feat: poll, because proxies drop sockets", { "package.json": '{"dependencies":{"a":"1"}}' });
    expect(repo.entry().decisions.map(({ title }) => title)).toEqual(["poll", "Add dependency a 1"]);
    expect(repo.read(path)).toContain("drop sockets | poll |  |  |");
  });

  test("is left alone when it has another layout", () => {
    const repo = project();
    repo.commit("docs: our own", { [path]: "# Our log\n", "x.txt": "x\n" });
    repo.work("a");
    expect(repo.read(path)).toBe("# Our log\n");
    repo.expectClean();
  });
});

test.each(LAYOUTS)("a plain commit in the %s layout starts Node once, and Node starts no git", (layout) => {
  const repo = project(layout);
  repo.work("a");
  repo.write({
    "../spy.cjs": `const cp = require("node:child_process");
for (const name of ["spawn", "spawnSync"]) {
  const real = cp[name];
  cp[name] = (...call) => {
    require("node:fs").appendFileSync("../started", call[1].find((arg) => /^[a-z][a-z-]+$/.test(arg)) + " ");
    return real(...call);
  };
}`,
  });
  repo.useNode(
    repo.script("node", `printf 'node ' >> ../started; exec '${process.execPath}' -r ../spy.cjs "$@"`),
  );
  repo.commit("feat: b\n\nBecause a is slow.", { "b.ts": "export const b = 1;\n" });
  expect([repo.read("../started"), repo.titles()]).toEqual(["node ", ["b", "Add export b"]]);
});
