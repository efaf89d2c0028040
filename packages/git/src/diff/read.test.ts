import { chmodSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { tempRepo } from "@whytrail/testing/vitest";
import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { runGit } from "../run.ts";
import { PatchParser } from "./patch.ts";
import { RawParser } from "./raw.ts";
import { readDiff } from "./read.ts";

afterEach(() => vi.unstubAllEnvs());

const SIGNS = { added: "+", removed: "-", context: " " };
const shown = (file) => file.hunks.flatMap(({ lines }) => lines.map(({ kind, text }) => SIGNS[kind] + text));
const byPath = ({ files }) => Object.fromEntries(files.map((file) => [file.path, shown(file)]));
const last = (repo, options = {}) => readDiff(repo.dir, { parent: "HEAD^", commit: "HEAD", ...options });
const numbered = (count, word = "line") =>
  Array.from({ length: count }, (_, at) => `${word} ${at}\n`).join("");
const onPosix = it.skipIf(process.platform === "win32");

function countGitRuns(repo) {
  const trace = join(repo.sandbox.dir, "trace");
  vi.stubEnv("GIT_TRACE", trace);
  return () => readFileSync(trace, "utf8").match(/built-in: git/g).length;
}

describe("readDiff", () => {
  it("lists and reads added, changed, deleted, renamed and binary files with one git process", async () => {
    const repo = tempRepo();
    repo.commit("one", { a: numbered(10), gone: "bye\n", old: numbered(20, "kept"), same: "as it was\n" });
    repo.git("rm", "-q", "gone");
    repo.git("mv", "old", "new");
    repo.git("mv", "same", "twin");
    repo.commit("two", {
      a: numbered(10).replace("line 5", "five"),
      empty: "",
      image: Buffer.from([0, 1, 2]),
      new: `${numbered(20, "kept")}no newline`,
    });
    const runs = countGitRuns(repo);
    const { files, truncated } = await last(repo, { context: 1 });
    expect(files.map((file) => [file.status, file.oldPath, file.path, file.binary, shown(file)])).toEqual([
      ["modified", undefined, "a", false, [" line 4", "-line 5", "+five", " line 6"]],
      ["added", undefined, "empty", false, []],
      ["deleted", undefined, "gone", false, ["-bye"]],
      ["added", undefined, "image", true, []],
      ["renamed", "old", "new", false, [" kept 19", "+no newline"]],
      ["renamed", "same", "twin", false, []],
    ]);
    expect(files[0]).toMatchObject({
      newOid: repo.git("rev-parse", "HEAD:a"),
      hunks: [{ oldStart: 5, newStart: 5 }],
    });
    expect([truncated, files.some((file) => file.partial), runs()]).toEqual([false, false, 1]);
  });

  it.each(["sha1", "sha256"])("reads a first commit, by id or by name, in %s", async (format) => {
    const repo = tempRepo([`--object-format=${format}`]);
    for (const commit of [repo.commit("one", { a: "x\n" }), "HEAD"]) {
      expect(byPath(await readDiff(repo.dir, { commit }))).toEqual({ a: ["+x"] });
    }
  });

  it("reads an empty commit, and compares with a tree", async () => {
    const repo = tempRepo();
    repo.commit("one", { a: "x\n" });
    repo.commit("nothing");
    expect(await last(repo, { parent: repo.git("rev-parse", "HEAD^^{tree}") })).toEqual({
      files: [],
      truncated: false,
    });
  });

  onPosix("gives odd paths their own lines, also lines that look like a patch", async () => {
    const repo = tempRepo();
    const paths = [
      "a b/c d",
      'q"uote',
      "new\nline",
      "tab\t",
      "中文.md",
      "-dash",
      "x b/y",
      "back\\slash",
      ":(top)*",
    ];
    const lines = (at) => [`diff --git a/${at} b/${at}`, "-- a", "++ b", "@@ -1 +1 @@", `nul-free ${at}\r`];
    repo.commit("one");
    repo.commit("two", Object.fromEntries(paths.map((path, at) => [path, `${lines(at).join("\n")}\n`])));
    expect(byPath(await last(repo))).toEqual(
      Object.fromEntries(paths.map((path, at) => [path, lines(at).map((line) => `+${line}`)])),
    );
  });

  onPosix("keeps in step across changes of mode and type, and submodules", async () => {
    const repo = tempRepo();
    const first = repo.commit("one", { link: "text\n", run: "x\n", z: "1\n" });
    rmSync(join(repo.dir, "link"));
    symlinkSync("z", join(repo.dir, "link"));
    chmodSync(join(repo.dir, "run"), 0o755);
    repo.git("add", ".");
    repo.git("update-index", "--add", "--cacheinfo", `160000,${first},sub`);
    repo.commit("two", { z: "2\n", ".gitmodules": '[submodule "sub"]\npath = sub\nignore = all\n' });
    const diff = await last(repo, { exclude: [".gitmodules"] });
    expect(byPath(diff)).toEqual({
      link: ["-text", "+z"],
      run: [],
      sub: [`+Subproject commit ${first}`],
      z: ["-1", "+2"],
    });
    expect(diff.files.map(({ kind, modeChange }) => [kind, modeChange?.to])).toEqual([
      ["symlink", "120000"],
      [undefined, "100755"],
      ["submodule", undefined],
      [undefined, undefined],
    ]);
  });

  it("is the same whatever the user's settings, and runs none of their commands", async () => {
    const repo = tempRepo();
    repo.commit("one", { "sub/a": `\n${numbered(9)}`, b: "1\n", ".gitattributes": "* diff=custom\n" });
    repo.commit("two", { "sub/a": `\nnew\n${numbered(9)}`, b: "2\n", "left/out": "x\n" });
    const options = { parent: "HEAD^", commit: "HEAD", exclude: ["left/"] };
    const plain = await readDiff(repo.dir, options);
    expect(Object.keys(byPath(plain))).toEqual(["b", "sub/a"]);
    const command = `echo > "${repo.dir.replaceAll("\\", "/")}/ran"; true`;
    for (const key of ["diff.external", "diff.custom.command", "diff.custom.textconv", "core.fsmonitor"]) {
      repo.git("config", key, command);
    }
    for (const key of ["noprefix", "relative", "suppressBlankEmpty", "mnemonicPrefix"])
      repo.git("config", `diff.${key}`, "true");
    repo.git("config", "color.ui", "always");
    repo.git("config", "diff.orderFile", "missing");
    vi.stubEnv("GIT_DIFF_OPTS", "-u0");
    vi.stubEnv("GIT_EXTERNAL_DIFF", command);
    vi.stubEnv("GIT_LITERAL_PATHSPECS", "1");
    expect(await readDiff(join(repo.dir, "sub"), options)).toEqual(plain);
    expect(repo.has("ran")).toBe(false);
  });

  it("refuses a revision that is an option, and reports one that does not exist", async () => {
    const repo = tempRepo();
    repo.commit("one");
    await expect(readDiff(repo.dir, { commit: "--output=x" })).rejects.toThrow("is not a revision");
    await expect(readDiff(repo.dir, { commit: "nowhere" })).rejects.toThrow("nowhere");
  });

  it("lists the files of a partial clone without fetching their blobs", async () => {
    const repo = tempRepo();
    repo.commit("one", { a: "1\n" });
    repo.commit("two", { a: "2\n" });
    repo.git("config", "uploadpack.allowFilter", "true");
    repo.git("clone", "-q", "--no-checkout", "--no-local", "--filter=blob:none", ".", "../partial");
    const diff = await readDiff(join(repo.dir, "../partial"), { parent: "HEAD^", commit: "HEAD" });
    expect([byPath(diff), diff.truncated]).toEqual([{ a: [] }, true]);
  });
});

describe("readDiff's limits", () => {
  it("lists every file when the budget runs out, and marks those that are cut", async () => {
    const repo = tempRepo();
    repo.commit("one");
    repo.commit("two", { a: "1\n", b: numbered(500), c: "3\n" });
    const cut = await last(repo, { maxPatchBytes: 2000 });
    expect([cut.truncated, ...cut.files.map((file) => file.partial)]).toEqual([true, false, true, true]);
    const perFile = await last(repo, { maxFileBytes: 2000 });
    expect(perFile.files.map((file) => file.partial)).toEqual([false, true, false]);
    expect(byPath(await last(repo, { maxPatchBytes: 0 }))).toEqual({ a: [], b: [], c: [] });
  });

  it("spends no budget on skipped files, and asks again rather than read through them", async () => {
    const repo = tempRepo();
    repo.commit("one");
    repo.commit("two", { "a.lock": numbered(100_000), "z [1]": "wanted\n" });
    const runs = countGitRuns(repo);
    const diff = await last(repo, { maxPatchBytes: 1000, skip: ({ path }) => path === "a.lock" });
    expect([byPath(diff), diff.truncated, runs()]).toEqual([
      { "a.lock": [], "z [1]": ["+wanted"] },
      false,
      2,
    ]);
  });

  it("goes on past files that are too large for git to load", async () => {
    const repo = tempRepo();
    repo.commit("one", { grown: "small\n" });
    const large = `${"x".repeat(999)}\n`.repeat(5000);
    repo.commit("two", {
      a: "1\n",
      dump: large,
      grown: `${large}.`,
      lines: "\n".repeat(2_000_000),
      z: "2\n",
    });
    const diff = await last(repo);
    expect(byPath(diff)).toEqual({ a: ["+1"], dump: [], grown: [], lines: [], z: ["+2"] });
    expect(diff.files.filter((file) => file.binary).map((file) => file.path)).toEqual(["dump", "grown"]);
    expect(diff.truncated).toBe(true);
  });
});

it("parses the same wherever git's output is cut into chunks", async () => {
  const repo = tempRepo();
  repo.commit("one", { old: numbered(9), 文: "旧\n" });
  repo.git("mv", "old", "new");
  repo.commit("two", { new: numbered(10), 文: "新\n" });
  const expected = (await last(repo)).files;
  const { stdout } = await runGit(repo.dir, ["diff-tree", "-r", "-z", "-M", "--raw", "-p", "HEAD^", "HEAD"]);
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(stdout.length), { size: "medium" }), (cuts) => {
      const raw = new RawParser();
      let patch: PatchParser | undefined;
      [0, ...cuts.sort((a, b) => a - b)].forEach((start, at) => {
        const chunk = stdout.subarray(start, cuts[at]);
        const text = patch ? chunk : raw.push(chunk);
        if (!text) return;
        patch ??= new PatchParser(raw.files, raw.files, { left: 1e6, perFile: 1e6 });
        patch.push(text);
      });
      patch?.endFile();
      expect(raw.files).toEqual(expected);
    }),
    { seed: 1 },
  );
});
