import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { bareProject, hasProgram, project, succeeded } from "./project.ts";
import { BUILT_CLI, hooksCheck, LEFTHOOK, pathWith, runTool } from "./tools.ts";

function adopt(repo, ...args) {
  repo.init(...args);
  repo.git("add", "-A");
  repo.git("commit", "-m", "chore: keep decisions");
}

function expectRecording(repo, name = "a") {
  repo.work(name);
  expect(repo.titles()).toEqual([`decided ${name}`]);
}

const jobs = { "pre-commit": "echo ran >> ../ran" };

test.each([
  ["package.json", JSON.stringify({ "simple-git-hooks": jobs })],
  [".simple-git-hooks.mjs", `export default ${JSON.stringify(jobs)}`],
])("recording survives the install of simple-git-hooks from %s", (name, config) => {
  const repo = bareProject();
  repo.write({ "package.json": "{}", [name]: config });
  adopt(repo);
  succeeded(runTool(repo, "simple-git-hooks"));
  expectRecording(repo);
  expect([repo.read("../ran"), repo.read(name), hooksCheck(repo).status]).toEqual(["ran\n", config, "ok"]);
});

describe.runIf(hasProgram("git-lfs"))("Git LFS", () => {
  test.each(["before init", "after init", "among forwarders"])(
    "installs %s, and both go on working",
    (when) => {
      const repo = bareProject();
      const install = () => repo.git("lfs", "install", "--local");
      if (when === "before init") install();
      if (when === "among forwarders") repo.git("config", "--global", "core.hooksPath", "~/hooks");
      adopt(repo);
      install();
      expect(hooksCheck(repo).status).toBe("ok");
      repo.git("lfs", "track", "*.txt");
      repo.git("add", ".gitattributes");
      expectRecording(repo);
      install();
      repo.git("init", "--bare", "../hub.git");
      repo.git("remote", "add", "origin", `file://${repo.sandbox.dir}/hub.git`);
      repo.git("push", "origin", "main");
      expect(repo.has("../hub.git/lfs/objects")).toBe(true);
      repo.git("lfs", "uninstall", "--local");
      expectRecording(repo, "b");
    },
  );

  test.each([{}, { WHYTRAIL: "0" }])(
    "a library that starts hooks without a shell can run them all, with %j",
    (env) => {
      const repo = project();
      // As GitPython does.
      const start = "import subprocess, sys; subprocess.run(['.git/hooks/' + sys.argv[1]], check=True)";
      for (const hook of ["pre-commit", "post-commit"])
        succeeded(repo.run("python3", ["-c", start, hook], { env }));
      expectRecording(repo);
      repo.git("lfs", "install", "--local");
    },
  );

  test("does not replace a hook that someone has added to", () => {
    const repo = project();
    repo.write({ ".git/hooks/post-commit": `${repo.read(".git/hooks/post-commit")}echo mine\n` });
    expectRecording(repo);
    expect(repo.run("git", ["lfs", "install", "--local"]).status).toBe(2);
    expect(repo.read(".git/hooks/post-commit")).toContain("echo mine");
  });
});

describe("lefthook", () => {
  test("keeps the user's local file, and reaches a teammate through what is committed", () => {
    const origin = bareProject();
    pathWith(origin, { lefthook: LEFTHOOK, whytrail: BUILT_CLI });
    origin.write({
      ".gitignore": "lefthook-local.*\n",
      "lefthook.json": '{ "pre-push": { "commands": { "a": { "run": "true" } } } }\n',
      "lefthook-local.toml": '[post-commit.commands.mine]\nrun = "touch ../mine"\n',
    });
    succeeded(origin.run("lefthook", ["install"]));
    adopt(origin);
    expect(origin.has("../mine")).toBe(true);
    expect(JSON.parse(origin.read("lefthook.json"))["pre-commit"].commands.whytrail.run).not.toContain('"');
    origin.git("clone", ".", "../clone");
    succeeded(origin.at("clone").run("lefthook", ["install"]));
    expectRecording(origin.at("clone"));
  });

  test.each([
    ["lefthook.yml", "pre-commit:\n\tjobs: []\n"],
    ["lefthook.toml", "[pre-commit]\njobs\n"],
    ["lefthook.json", "{\n,}"],
  ])("names the line at which %s is broken", (name, text) => {
    const repo = bareProject();
    repo.write({ [name]: text });
    expect(repo.whytrail(["init"]).stderr).toContain(`${name} cannot be parsed at line 2.`);
  });

  test("loses the local file and the jobs of the first release", () => {
    const repo = bareProject();
    repo.write({
      "lefthook.toml": "",
      "lefthook-local.yml":
        "post-commit:\n  jobs:\n    - name: whytrail\n      run: whytrail_hook=post-commit\n",
    });
    repo.init();
    expect(repo.has("lefthook-local.yml")).toBe(false);
  });
});

test.each([
  ["its defaults", {}],
  ["its own settings", { ".prettierrc": "useTabs: true\nproseWrap: always\n" }],
])("Prettier with %s passes every file of ours, also after more commits", (_, settings) => {
  const repo = bareProject();
  repo.write({
    "AGENTS.md": "# Agents\n",
    "lefthook.yml": "pre-commit:\n  jobs:\n    - run: echo\n",
    ...settings,
  });
  adopt(repo, "--agent", "claude,codex,gemini,cursor,copilot,opencode");
  const id = repo.work("a", "feat: *a* _b_ | c");
  repo.work("b");
  succeeded(repo.whytrail(["forget", id]));
  // Without the config in .context/, too, which `--no-config` and `--config` pass over.
  const args = ".prettierrc" in settings ? [] : ["--no-config"];
  expect(runTool(repo, "prettier", "--list-different", ...args, ".")).toMatchObject({
    status: 0,
    stdout: "",
  });
});

test("npm pack and git archive leave the history out, and doctor mends an older .context/", () => {
  const repo = project();
  repo.git("rm", ".context/.npmignore", ".context/.gitattributes");
  repo.commit("chore: a package", { "package.json": '{"name":"kit","version":"1.0.0"}' });
  expect(repo.whytrail(["doctor"]).stdout).toContain("may hold its history");
  succeeded(repo.whytrail(["doctor", "--fix"]));
  repo.git("add", "-A");
  repo.work("a");
  const packed = JSON.parse(repo.run("npm", ["pack", "--dry-run", "--json", "--offline"]).stdout)[0].files;
  expect(packed.map(({ path }) => path).sort()).toEqual(["a.txt", "base.txt", "package.json"]);
  expect(repo.run("sh", ["-c", "git archive HEAD | tar t"]).stdout).toBe("a.txt\nbase.txt\npackage.json\n");
});

test("a wide pattern in files gets a rule against it, except under Yarn 1, which would then pack everything", () => {
  const repo = project();
  const manifest = '{"name":"kit","version":"1.0.0","files":["**/*.md", "*.txt"]}';
  repo.write({ "package.json": manifest, "yarn.lock": "# yarn lockfile v1\n" });
  expect(repo.init().stderr).toContain("Yarn 1 packs .context/");
  expect(repo.whytrail(["doctor", "--fix"]).stdout).toContain("publish with npm");
  expect(repo.read("package.json")).toBe(manifest);
  repo.run("rm", ["yarn.lock"]);
  expect(repo.whytrail(["doctor"]).stdout).toContain("may hold its history");
  expect(repo.whytrail(["doctor", "--fix"]).stdout).not.toContain("may hold its history");
  expect(repo.read("package.json")).toBe(manifest.replace("]", ', "!.context/**"]'));
  const packed = JSON.parse(repo.run("npm", ["pack", "--dry-run", "--json", "--offline"]).stdout)[0].files;
  expect(packed.map(({ path }) => path).sort()).toEqual(["base.txt", "package.json"]);
});

describe("hooks in git's config", () => {
  const [major, minor] = execFileSync("git", ["version"]).toString().match(/\d+/g).map(Number);
  const runsThem = major > 2 || minor >= 54;
  function addHook(repo, name, event, command, scope = "--local") {
    repo.git("config", scope, `hook.${name}.event`, event);
    repo.git("config", scope, `hook.${name}.command`, command);
  }

  test.runIf(runsThem).each(["before", "after"])(
    "added %s init find the commit whole, and may add another",
    (when) => {
      const repo = when === "before" ? bareProject() : project();
      addHook(repo, "format", "pre-commit", "[ ! -f a.txt ] || { echo formatted > a.txt; git add a.txt; }");
      const bump = "git status --porcelain > ../status; touch v; git add v; git commit --no-verify -m bump";
      addHook(repo, "bump", "post-commit", `[ -f v ] || [ ! -f a.txt ] || { ${bump}; }`);
      if (when === "before") adopt(repo);
      repo.note("**Decision**: decided a");
      repo.commit("feat: add a", { "a.txt": "a\n" });
      expect([repo.titles("HEAD^"), repo.git("show", "HEAD:a.txt")]).toEqual([["decided a"], "formatted"]);
      expect([repo.read("../status"), repo.ids(), repo.pending().map(({ summary }) => summary)]).toEqual([
        "",
        repo.ids("HEAD^"),
        ["bump"],
      ]);
      repo.expectClean();
    },
  );

  test("are followed by doctor, whose advice works, and uninstall gives the config back", () => {
    const repo = bareProject();
    addHook(repo, "mine", "post-commit", "true");
    const before = repo.read(".git/config");
    adopt(repo);
    expect(hooksCheck(repo).status).toBe("ok");
    repo.whytrail(["uninstall"]);
    expect(repo.read(".git/config")).toBe(before);

    addHook(repo, "my sync", "post-commit", "true", "--global");
    repo.init();
    const { status, advice } = hooksCheck(repo);
    expect(status).toBe("warn");
    succeeded(repo.run("sh", ["-c", advice.split("`")[1]]));
    expect(hooksCheck(repo).status).toBe("ok");
    expectRecording(repo);
  });
});

describe("init --husky", () => {
  const manifest = '{\n  "name": "app"\n}\n';

  test("leaves a lockfile that npm ci accepts, and uninstall gives it back", () => {
    const repo = bareProject();
    repo.write({ "package.json": manifest });
    succeeded(repo.run("npm", ["install", "--offline", "--no-audit"]));
    const before = repo.read("package-lock.json");
    repo.init("--husky");
    succeeded(repo.run("npm", ["ci", "--dry-run", "--offline", "--no-audit", "--ignore-scripts"]));
    succeeded(repo.run("npm", ["ci", "--omit=dev", "--offline", "--no-audit"]));
    repo.whytrail(["uninstall"]);
    expect([repo.read("package.json"), repo.read("package-lock.json")]).toEqual([manifest, before]);
  });

  test("leaves package.json alone when its lockfile cannot follow", () => {
    const repo = bareProject();
    pathWith(repo, { pnpm: "/bin/false" });
    repo.write({ "package.json": manifest, "pnpm-lock.yaml": "lockfileVersion: '9.0'\n" });
    expect(repo.init("--husky").stderr).toContain("pnpm-lock.yaml could not be updated");
    expect(repo.read("package.json")).toBe(manifest);
  });
});
