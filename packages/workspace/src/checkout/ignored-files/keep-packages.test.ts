import { execSync } from "node:child_process";
import { cpSync, linkSync, readFileSync, renameSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { everything, runIn } from "../fixtures/test-run.ts";
import { workspacePaths } from "../locations.ts";
import { closeWorkspace, openWorkspace } from "../workspace.ts";

async function installed() {
  const repo = tempRepo();
  repo.commit("first", { "lib/a.js": "", ".gitignore": "node_modules\npy/\n" });
  repo.write({
    "node_modules/dep/a.js": "a\n",
    "node_modules/gone/b.js": "b\n",
    "py/pyvenv.cfg": "",
    "py/lib/c.py": "c\n",
  });
  symlinkSync("dep", join(repo.dir, "node_modules/alias"));
  const { run, said } = await runIn(repo.dir, repo.sandbox.env);
  const workspace = await openWorkspace(run, { worktree: false });
  const sh = (line) => workspace.keepingPackages(async () => execSync(line, { cwd: repo.dir }));
  return { repo, run, said, workspace, sh };
}

test("what a command does to the packages is undone, also in a store that shares their files", async () => {
  const { repo, said, sh } = await installed();
  const stored = join(repo.sandbox.dir, "stored.js");
  linkSync(join(repo.dir, "node_modules/dep/a.js"), stored);
  const before = everything(repo.dir);
  await sh(`echo c >py/lib/new.py; rm py/lib/c.py; mkdir py/lib/c.py lib/node_modules; touch lib/node_modules/x.js
    cd node_modules; echo x >dep/a.js; rm -r gone alias; ln -s ../lib gone; ln -s gone alias`);
  expect(everything(repo.dir)).toEqual(before);
  expect(readFileSync(stored, "utf8")).toBe("a\n");
  const aside = /is in (.+)\.$/.exec(said.at(-1))[1];
  expect(readFileSync(join(aside, "node_modules/dep/a.js"), "utf8")).toBe("x\n");
});

test("the user's changes between commands stay, and so do caches and newly ignored folders", async () => {
  const { repo, sh } = await installed();
  repo.write({ "mine/.venv/notes": "mine" });
  await sh("mkdir node_modules/.cache; echo 1 >node_modules/.cache/x; echo .venv >>.gitignore");
  repo.write({ "node_modules/dep/a.js": "updated\n" });
  await expect(sh("echo x >node_modules/dep/a.js; false")).rejects.toThrow();
  const paths = ["node_modules/dep/a.js", "node_modules/.cache/x", "mine/.venv/notes"];
  expect(paths.map((path) => repo.read(path))).toEqual(["updated\n", "1\n", "mine"]);
});

test.each(["node_modules/.package-lock.json", "py/lib/d-1.0.dist-info/METADATA"])(
  "an install during a command, as %s shows, may be the user's: it stays, and the command does not count",
  async (record) => {
    const { repo, sh } = await installed();
    const install = `mkdir -p $(dirname ${record}); echo d >${record}`;
    await expect(sh(`${install}; echo d >node_modules/d.js`)).rejects.toThrow("left as they are");
    expect([repo.read(record), repo.read("node_modules/d.js")]).toEqual(["d\n", "d\n"]);
    await sh(`${install}; echo x >node_modules/d.js`);
    expect(repo.read("node_modules/d.js")).toBe("d\n");
  },
);

test("a linked node_modules gets back its link and its files", async () => {
  const { repo, sh } = await installed();
  const [link, shared] = [join(repo.dir, "node_modules"), join(repo.sandbox.dir, "shared")];
  renameSync(link, shared);
  symlinkSync(shared, link);
  const before = [everything(repo.dir), everything(shared)];
  await sh("echo x >node_modules/dep/a.js; rm node_modules; mkdir node_modules");
  expect([everything(repo.dir), everything(shared)]).toEqual(before);
});

test.each([
  [0, "a\n"],
  [60, "changed\n"],
])("a change made %i s after a killed command's last sign of life leaves %j", async (seconds, text) => {
  const { repo, run, workspace } = await installed();
  const { packages } = workspacePaths(run);
  await workspace.keepingPackages(async () => cpSync(packages, `${packages}-killed`, { recursive: true }));
  cpSync(`${packages}-killed`, packages, { recursive: true });
  repo.write({ "node_modules/dep/a.js": "changed\n" });
  const then = Date.now() / 1000 - seconds;
  utimesSync(join(packages, "before.json"), then, then);
  await closeWorkspace(run);
  expect(repo.read("node_modules/dep/a.js")).toBe(text);
});
