import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { bareProject, hasProgram, succeeded } from "./project.ts";
import { BUILT_CLI, hooksCheck, LEFTHOOK, MODULES, pathWith, runHusky } from "./tools.ts";

/** `uninstall` leaves the local copy of the notes, which is the user's. */
const NOTES_COPY = { ".git/whytrail": "folder", ".git/whytrail/consumed-notes.jsonl": expect.any(String) };

describe("husky", () => {
  function withHusky() {
    const repo = bareProject();
    symlinkSync(MODULES, join(repo.dir, "node_modules"));
    repo.write({
      ".gitignore": "node_modules\n",
      "package.json": JSON.stringify({
        "lint-staged": {
          "*.txt": repo.script("upcase", 'for f; do tr a-z A-Z < "$f" > "$f.x"; mv "$f.x" "$f"; done'),
        },
        commitlint: { extends: ["@commitlint/config-conventional"] },
      }),
      ".husky/pre-commit": "lint-staged\n",
      ".husky/commit-msg": 'commitlint --edit "$1"\n',
      ".husky/post-commit": "git rev-parse HEAD > ../pushed",
    });
    runHusky(repo);
    return repo;
  }

  test("runs whytrail beside commitlint and lint-staged, also after it is installed again", () => {
    const repo = withHusky();
    expect(repo.init().stdout).toContain("through husky");
    repo.git("add", "-A");
    repo.git("commit", "--no-verify", "-m", "chore: start");
    runHusky(repo);
    repo.note("**Decision**: decided a");
    repo.write({ "a.txt": "staged\n\n\n\n" });
    repo.git("add", "a.txt");
    repo.write({ "a.txt": "staged\n\n\n\nunstaged\n" });
    expect(repo.run("git", ["commit", "-m", "not conventional"]).status).toBe(1);
    repo.git("commit", "-m", "feat: add a");
    expect([repo.titles(), repo.git("show", "HEAD:a.txt")]).toEqual([["decided a"], "STAGED"]);
    expect([repo.status(), repo.read("a.txt")]).toEqual([" M a.txt", "STAGED\n\n\n\nunstaged\n"]);
    expect(repo.read("../pushed").trim()).toBe(repo.git("rev-parse", "HEAD"));

    for (const message of ["feat: b", "feat: c"]) repo.git("commit", "--allow-empty", "-m", message);
    repo.git("reset", "--soft", "HEAD~3");
    repo.git("commit", "-m", "feat: all");
    expect(repo.message().match(/Context-Refs/g)).toHaveLength(2);
    succeeded(repo.run(join(MODULES, ".bin/commitlint"), ["--last", "--strict"]));
  });

  test("reaches a teammate who has whytrail, and is silent for one who has not", () => {
    const origin = bareProject();
    origin.init("--husky");
    origin.git("add", "-A");
    origin.git("commit", "-m", "chore: start");
    origin.git("clone", ".", "../clone");
    const clone = origin.at("clone");
    runHusky(clone);
    pathWith(clone, {});
    expect(clone.run("git", ["commit", "--allow-empty", "-m", "without"])).toMatchObject({
      status: 0,
      stderr: "",
    });
    expect(clone.message()).toBe("without");
    pathWith(clone, { whytrail: BUILT_CLI });
    clone.work("a");
    expect(clone.titles()).toEqual(["decided a"]);
  });

  test("with the lines of the first release needs one init, and loses no entry before it", () => {
    const repo = bareProject();
    const v1 = (path) => fileURLToPath(new URL(`fixtures/v1/${path}`, import.meta.url));
    cpSync(v1("husky"), join(repo.dir, ".husky"), { recursive: true });
    repo.write({ ".context/config.json": "{}" });
    const launch = readFileSync(v1("launch.sh"), "utf8").replace("NODE", process.execPath);
    repo.write({ ".git/whytrail/launch.sh": launch.replace("HOOKS", join(BUILT_CLI, "../../hooks")) });
    runHusky(repo);
    repo.git("add", "-A");
    const first = repo.work("a");
    repo.init();
    const second = repo.work("b");
    const stored = repo.entries().map((entry) => [entry.context_id, entry.decisions[0]?.title]);
    expect(Object.fromEntries(stored)).toEqual({ [first]: "decided a", [second]: "decided b" });
    expect(hooksCheck(repo).status).toBe("ok");
  });

  test("gets its files back from uninstall", () => {
    const repo = withHusky();
    const before = repo.snapshot();
    repo.init();
    repo.whytrail(["uninstall"]);
    expect(repo.snapshot()).toEqual(before);
  });

  test("is set up by init --husky, and taken away by uninstall", () => {
    const repo = bareProject();
    repo.write({ "package.json": '{"name": "app",\n\t"scripts": {"prepare": "tsc"}}' });
    const before = repo.snapshot();
    expect(repo.init("--husky").stdout).toContain("--save-dev");
    expect(JSON.parse(repo.read("package.json"))).toMatchObject({
      scripts: { prepare: "tsc && (husky || exit 0)" },
      devDependencies: { husky: expect.any(String) },
    });
    repo.work("a");
    repo.whytrail(["uninstall"]);
    expect(repo.snapshot()).toEqual({ ...before, ...NOTES_COPY, "a.txt": expect.anything() });
  });

  test("is not set up over hooks that it would switch off", () => {
    const repo = bareProject();
    repo.hook("pre-push", "exit 1");
    expect(repo.whytrail(["init", "--husky"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("pre-push"),
    });
    expect(repo.has(".husky")).toBe(false);
  });
});

describe("lefthook", () => {
  const push = "git rev-parse HEAD > ../pushed";

  test.each([
    ["lefthook.yml", `# ours\npost-commit:\n    commands:\n        a-push:\n            run: "${push}"\n`],
    ["lefthook.yml", `post-commit:\n  parallel: true\n  jobs:\n    - run: ${push}\n`],
    ["lefthook.toml", `[post-commit.commands.push]\nrun = "${push}"\n`],
  ])("with this %s seals first, survives a reinstall and is restored: %j", (name, config) => {
    const repo = bareProject();
    pathWith(repo, { lefthook: LEFTHOOK });
    repo.write({ [name]: config });
    succeeded(repo.run("lefthook", ["install"]));
    // lefthook itself calls Git LFS, where that is installed.
    const withoutChecksum = ({ ".git/info/lefthook.checksum": _, ".git/lfs": _lfs, ...rest }) => rest;
    const before = withoutChecksum(repo.snapshot());
    expect(repo.init().stdout).toContain("lefthook's config");
    succeeded(repo.run("lefthook", ["install", "--force"]));
    repo.git("add", "-A");
    repo.git("commit", "-m", "chore: start");
    const ids = [repo.work("a"), repo.work("b")];
    expect(repo.read("../pushed").trim()).toBe(repo.git("rev-parse", "HEAD"));
    succeeded(repo.rebase("HEAD~2", ["pick HEAD^", "fixup HEAD"]));
    expect(repo.entry().git.trailers["Context-Refs"]).toBe(ids.join(", "));
    expect(repo.whytrail(["doctor"]).stdout).toContain("through lefthook");
    repo.git("rm", "a.txt", "b.txt");
    repo.whytrail(["uninstall"]);
    expect(withoutChecksum(repo.snapshot())).toEqual({ ...before, ...NOTES_COPY });
  });
});

describe.runIf(hasProgram("pre-commit"))("the pre-commit framework", () => {
  test.each(["before", "after"])("installed %s init, loses no unstaged work to its stash", (order) => {
    const repo = bareProject();
    const hook =
      "{id: seen, name: seen, entry: touch ../seen, language: system, always_run: true, stages: [post-commit]}";
    repo.commit("start", {
      ".pre-commit-config.yaml": `repos: [{repo: local, hooks: [${hook}]}]\n`,
      "base.txt": "base\n",
    });
    const types = ["pre-commit", "prepare-commit-msg", "post-commit", "post-rewrite"].flatMap((type) => [
      "-t",
      type,
    ]);
    const steps = [() => succeeded(repo.run("pre-commit", ["install", ...types])), () => repo.init()];
    for (const step of order === "before" ? steps : steps.reverse()) step();
    repo.git("add", "-A");
    repo.write({ "base.txt": "unstaged\n" });
    const id = repo.work("a");
    expect([repo.status(), repo.read("base.txt"), repo.has("../seen")]).toEqual([
      " M base.txt",
      "unstaged\n",
      true,
    ]);
    succeeded(repo.rebase("HEAD^", ["reword HEAD"], { args: ["--autostash"], message: "feat: reworded\n" }));
    expect(repo.entry()).toMatchObject({ context_id: id, summary: "feat: reworded" });
    repo.whytrail(["uninstall"]);
    expect([repo.has(".git/hooks/post-commit.legacy"), repo.has(".git/hooks/post-commit")]).toEqual([
      false,
      true,
    ]);
  });
});
