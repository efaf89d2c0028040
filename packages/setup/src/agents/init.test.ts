import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";

const INIT = ["init", "--agent", "claude", "--agent", "codex,gemini,cursor,copilot,opencode"];

/** Every file and folder but git's and `.context/`. */
function tree({ dir }) {
  const found = readdirSync(dir, { recursive: true, withFileTypes: true })
    .map((entry) => [join(entry.parentPath, entry.name), entry.isFile()])
    .map(([path, isFile]) => [path.slice(dir.length + 1), isFile ? readFileSync(path, "latin1") : null]);
  return Object.fromEntries(found.filter(([path]) => !/^\.(git|context)(\/|$)/.test(path)));
}

test("every agent is connected with no path of this machine, once, and uninstall leaves nothing", () => {
  const repo = tempRepo();
  expect(repo.whytrail(INIT).stdout).toMatch(/git add .*\.claude\/settings\.json/);
  const files = tree(repo);
  for (const name of ["CLAUDE.md", "AGENTS.md", "GEMINI.md"])
    expect(files[name]).toContain("whytrail why <path>");
  for (const path of [repo.dir, process.execPath, "dist/cli", "npx"])
    expect(JSON.stringify(files)).not.toContain(path);
  expect(JSON.parse(repo.whytrail([...INIT, "--json"]).stdout).changes).toEqual([]);
  expect(repo.whytrail(["doctor"]).stdout).toContain(
    "Connected: claude, codex, gemini, cursor, copilot, opencode.",
  );

  const planned = repo.whytrail(["uninstall", "--dry-run", "--json"]).stdout;
  expect(tree(repo)).toEqual(files);
  expect(repo.whytrail(["uninstall", "--json"]).stdout).toBe(planned);
  expect(tree(repo)).toEqual({});
});

test("the user's files come back byte for byte, and a new CLAUDE.md does not hide AGENTS.md", () => {
  const repo = tempRepo();
  repo.write({
    ".mcp.json": '\ufeff{\r\n\t"mcpServers": { },\r\n\t"KEY": "mine"\r\n}',
    ".claude/settings.json": '{\n    "env": {"KEY": "mine"}\n}\n',
    ".gemini/settings.json": "// 设置 KEY",
    ".codex/config.toml": "",
    ".github/workflows/ci.yml": "",
    "opencode.json": '{"mcp": {"db": {}}}',
    "AGENTS.md": "# Rules",
  });
  const before = tree(repo);
  expect(repo.whytrail(INIT)).toMatchObject({ status: 0, stderr: "" });
  expect(repo.read("CLAUDE.md")).toContain("\n@AGENTS.md\n");
  expect(repo.run("grep", ["-r", "KEY", ".git/whytrail"]).stdout).toBe("");
  repo.whytrail(["uninstall"]);
  expect(tree(repo)).toEqual(before);
});

test("a whytrail server of the user's own is neither replaced nor removed", () => {
  const repo = tempRepo();
  repo.write({ ".gemini/settings.json": '{"mcpServers":{"whytrail":{"command":"mine"}}}' });
  const before = tree(repo);
  expect(repo.whytrail(["init", "--agent", "gemini"]).stderr).toContain("left as it is");
  repo.whytrail(["uninstall"]);
  expect(tree(repo)).toEqual(before);
});

test.each([
  [".gemini/settings.json", '{\n"key": "hunter2",\n}', "is not valid JSON at line 3"],
  [".claude/settings.json", '{"hooks":[]}', 'has a "hooks" that is not an object'],
  [".mcp.json", Buffer.from("\ufeff{}", "utf16le"), "is not UTF-8"],
  [".codex/config.toml", "a = 1\nkey = hunter2\n", "is not valid TOML at line 2"],
  [".gemini", "", "is not a folder"],
])("a broken %s is refused before anything is changed", (path, content, fault) => {
  const repo = tempRepo();
  repo.write({ [path]: content });
  const before = tree(repo);
  const { status, stderr } = repo.whytrail(INIT);
  expect([status, stderr]).toEqual([1, expect.stringContaining(fault)]);
  expect(stderr).not.toContain("hunter2");
  expect([tree(repo), repo.has(".context"), repo.has(".git/whytrail")]).toEqual([before, false, false]);
});

test.each([
  [".claude", "../home"],
  [".mcp.json", "../home/missing.json"],
])("%s as a link to %s is refused", (path, target) => {
  const repo = tempRepo();
  symlinkSync(target, join(repo.dir, path));
  expect(repo.whytrail(INIT)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("a link that leads"),
  });
  expect([readdirSync(repo.sandbox.env.HOME), repo.has(".context")]).toEqual([[".gitconfig"], false]);
});

test("an unknown agent is a wrong call", () => {
  expect(tempRepo().whytrail(["init", "--agent", "vim"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("claude, codex, gemini"),
  });
});
