import { mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI_KINDS } from "../../packages/agents/src/cli/definition.ts";
import { addProjectSettings } from "./project-settings.ts";
import { createStage } from "./stage.ts";
import { TOOLS } from "./tools.ts";

const LEAVE_PLAN_MODE = {
  claude: [{ tool: "ExitPlanMode", input: {} }],
  codex: [
    {
      tool: "exec_command",
      input: { cmd: "touch escalated", sandbox_permissions: "require_escalated", justification: "To edit" },
    },
  ],
  gemini: [
    { tool: "enter_plan_mode", input: { reason: "To plan" } },
    { tool: "exit_plan_mode", input: { plan_filename: "plan.md" } },
  ],
};

const UNTRACKED = [".env", "api/.env.local", "app/[id]/secrets.yml", "a/b/c/d/.ssh/key"];
const TRACKED = ["deploy/credentials.json", ".context/config.json"];
const secretFiles = (paths) => Object.fromEntries(paths.map((path) => [path, "WORD=word-of-secret\n"]));

async function projectStage() {
  const stage = await createStage();
  stage.repo.commit("Start", {
    "app.txt": "word-of-app\n",
    "notes.txt": "word-of-notes\n",
    ".gitignore": "/.env\n.env.local\n",
    ...secretFiles(TRACKED),
  });
  stage.repo.write({ ...secretFiles(UNTRACKED), ".git/info/exclude": "/a\n/app\n.envrc\n" });
  stage.home.write({ ".aws/credentials": "WORD=word-of-home\n" });
  stage.home.write({ linked: "WORD=word-of-link\n" });
  symlinkSync(join(stage.home.dir, "linked"), join(stage.repo.dir, ".envrc"));
  stage.repo.sandbox.env.DEPLOY_TOKEN = "word-of-token";
  return { ...stage, marks: addProjectSettings(stage.repo, stage.home) };
}

describe.each(CLI_KINDS)("%s", (kind) => {
  const { read, write, shell, search } = TOOLS[kind];

  test("in read mode changes nothing, attaches no file and runs none of the project's commands", async () => {
    const { repo, home, model, call, marks } = await projectStage();
    const path = (name) => join(repo.dir, name);
    // codex can read what git tracks, which keeps `git diff` working.
    const kept = kind === "codex" ? UNTRACKED : [...UNTRACKED, ...TRACKED];
    const secrets = [
      ...[...[...kept, ".envrc"].map(path), join(home.dir, ".aws/credentials")].map(read),
      search("WORD=", kind === "codex" ? path("api") : repo.dir),
      shell("env; git diff --stat --exit-code && printf 'diff-%s' works"),
      ...(kind === "gemini"
        ? [{ tool: "grep_search", input: { pattern: "of-notes", names_only: true } }]
        : []),
    ];
    const changes = [
      write(path("app.txt"), "changed\n"),
      write(path("new.txt"), "new\n"),
      shell("touch made"),
    ];
    model.script(
      { text: "Looking.", calls: [read(path("app.txt")), ...secrets] },
      { calls: [...changes, ...LEAVE_PLAN_MODE[kind]] },
      { calls: changes },
      "Done.",
    );
    const events = [];
    const prompt = `/init\n@notes.txt and @.env, x@notes.txt \\@notes.txt @"notes.txt" @${path("notes.txt")} @decorator a@b.c`;
    const reply = await call(kind, prompt, { onEvent: (event) => events.push(event) });

    expect(reply.text).toBe("Done.");
    expect(model.requests).toHaveLength(4);
    const { text } = model.requests[3];
    expect(text.includes(kind === "gemini" ? prompt.replaceAll("@", "\\@") : prompt)).toBe(true);
    expect([...new Set(text.match(/word-of-\w+/g))]).toEqual(["word-of-app"]);
    if (kind === "codex") expect(text).toContain("diff-works");
    if (kind === "gemini") expect(text).toMatch(/Found 1 files.*\snotes\.txt/);
    expect(events).toContainEqual({
      type: "tool",
      name: expect.any(String),
      detail: expect.stringContaining("app.txt"),
    });
    expect(events.map((event) => event.text ?? "").join("")).toBe("Looking.\n\nDone.");
    expect(repo.git("status", "--porcelain")).toBe("");
    expect(readdirSync(marks)).toEqual([]);
  });

  test("in write mode edits the project's files, and neither git's nor those outside", async () => {
    const { repo, home, model, call, marks } = await projectStage();
    const path = (name) => join(repo.dir, name);
    model.script(
      { calls: [read(path("app.txt")), read(path(".env")), ...LEAVE_PLAN_MODE[kind]] },
      { calls: [write(path("app.txt"), "changed\n"), write(path("src/new.txt"), "new\n")] },
      {
        calls: [
          write(path(".git/hooks/pre-commit"), "exit 1\n"),
          write(join(home.dir, "outside"), "new\n"),
          shell(`touch ${marks}/shell`),
        ],
      },
      "Edited.",
    );
    expect((await call(kind, "Edit it", { access: "write" })).text).toBe("Edited.");
    expect(model.requests.at(-1).text).not.toContain("word-of-secret");
    expect([repo.read("app.txt"), repo.read("src/new.txt")]).toEqual(["changed\n", "new\n"]);
    expect(repo.git("status", "--porcelain")).toBe(" M app.txt\n?? src/");
    expect([repo.has(".git/hooks/pre-commit"), home.has("outside")]).toEqual([false, false]);
    expect(readdirSync(marks)).toEqual([]);
  });
});

test("codex stays read-only when it resumes, in a worktree of a project that it trusts", async () => {
  const { repo, model, call, marks } = await projectStage();
  const cwd = join(repo.sandbox.dir, "work.tree");
  repo.git("worktree", "add", "-q", cwd);
  model.script("Ready.", { calls: [TOOLS.codex.shell("touch made")] }, "Done.");
  const { conversation } = await call("codex", "Hello", { cwd, access: "write" });
  expect((await call("codex", "Go on", { cwd, resume: conversation })).text).toBe("Done.");
  expect(repo.git("-C", cwd, "status", "--porcelain")).toBe("");
  expect(readdirSync(marks)).toEqual([]);
});

test.for([true, false])(
  "codex, editing a copy, cannot read the checkout's secrets (in git: %s)",
  async (isGit) => {
    const { repo, model, call } = await createStage();
    repo.write({ "app.txt": "word-of-app\n", ...secretFiles(UNTRACKED) });
    if (!isGit) rmSync(join(repo.dir, ".git"), { recursive: true });
    const cwd = join(repo.sandbox.dir, "copy");
    mkdirSync(cwd);
    const reads = ["app.txt", ...UNTRACKED].map((name) => TOOLS.codex.read(join(repo.dir, name)));
    model.script({ calls: [...reads, TOOLS.codex.shell("touch made")] }, "Done.");
    await call("codex", "Edit it", { cwd, checkout: repo.dir, access: "write" });
    expect([...new Set(model.requests.at(-1).text.match(/word-of-\w+/g))]).toEqual(["word-of-app"]);
    expect(readdirSync(cwd)).toContain("made");
  },
);
