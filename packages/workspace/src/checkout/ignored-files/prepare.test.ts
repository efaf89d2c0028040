import { execSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { everything, runIn } from "../fixtures/test-run.ts";
import { closeWorkspace, openWorkspace } from "../workspace.ts";

function installed() {
  const repo = tempRepo();
  repo.commit("first", { "lib/own/index.js": "own\n", ".gitignore": "node_modules/\n.env\nbuilt/\n" });
  repo.write({
    "node_modules/dep/index.js": "dep\n",
    "node_modules/.env": "KEY=2\n",
    "lib/own/node_modules/inner.js": "inner\n",
    "py/.gitignore": "*\n",
    "py/pyvenv.cfg": "",
    "py/bin/pip": `#!${repo.dir}/py/bin/python\n`,
    "py/lib/own.pth": `${repo.dir}/lib\n`,
    "built/out.js": "built\n",
    ".env": "KEY=1\n",
  });
  const linked = join(repo.sandbox.dir, "linked");
  mkdirSync(linked);
  for (const name of ["index.js", "id_rsa"]) writeFileSync(join(linked, name), name);
  symlinkSync(linked, join(linked, "itself"));
  symlinkSync(linked, join(repo.dir, "node_modules/linked"));
  symlinkSync(join(repo.dir, "lib/own"), join(repo.dir, "node_modules/own"));
  return { repo, linked };
}

test("an editing agent has the dependencies and the history, no secret, and no way back", async () => {
  const { repo, linked } = installed();
  const { run } = await runIn(repo.dir, repo.sandbox.env);
  const workspace = await openWorkspace(run, { worktree: false });
  const before = [everything(repo.dir), everything(linked)];
  const { scratch, start } = workspace;
  const sh = (line) => execSync(line, { cwd: scratch, env: repo.sandbox.env, encoding: "utf8" });
  await workspace.addDependencies();
  expect(sh("cat node_modules/dep/* lib/own/node_modules/* py/bin/pip py/lib/*; git log --format=%s")).toBe(
    `dep\ninner\n#!${scratch}/py/bin/python\n${scratch}/lib\nfirst\n`,
  );
  expect(sh("git status --porcelain; git remote")).toBe("");
  const hidden = [".env", "node_modules/.env", "node_modules/linked/id_rsa", "built"];
  expect(hidden.filter((path) => existsSync(join(scratch, path)))).toEqual([]);

  sh("for f in node_modules/*/index.js .gitignore; do echo edited >$f; done");
  sh("git commit -qam mine && git gc -q --prune=now");
  const changes = await workspace.changes(start.tree, await workspace.capture());
  expect(changes.map(({ path }) => path)).toEqual([".gitignore", "lib/own/index.js"]);
  await workspace.reset(start.tree);
  await workspace.addDependencies();
  expect(sh("cat node_modules/dep/*; git log --format=%s")).toBe("dep\nfirst\n");
  await closeWorkspace(run);
  expect([everything(repo.dir), everything(linked)]).toEqual(before);
  expect(existsSync(join(repo.sandbox.env.HOME, "whytrail-work"))).toBe(false);
});

test("a worktree has the ignored files, and no dot in its path", async () => {
  const { repo } = installed();
  const { run } = await runIn(repo.dir, repo.sandbox.env);
  const workspace = await openWorkspace(run, { worktree: true });
  const read = async (dir) =>
    [".env", "built/out.js", "node_modules/own/index.js"].map((path) =>
      readFileSync(join(dir, path), "utf8"),
    );
  expect(workspace.root.slice(repo.sandbox.dir.length)).not.toContain("/.");
  expect(await read(workspace.root)).toEqual(["KEY=1\n", "built\n", "own\n"]);
  expect(await workspace.atHead(read)).toEqual(["KEY=1\n", "built\n", "own\n"]);
});

test("dependencies that are a link are copied, so an install in the worktree leaves them alone", async () => {
  const repo = tempRepo();
  repo.commit("first", { ".gitignore": "node_modules/\n" });
  const shared = join(repo.sandbox.dir, "shared");
  mkdirSync(shared);
  writeFileSync(join(shared, "dep.js"), "dep");
  symlinkSync(shared, join(repo.dir, "node_modules"));
  const workspace = await openWorkspace((await runIn(repo.dir, repo.sandbox.env)).run, { worktree: true });
  await workspace.addDependencies();
  for (const dir of [workspace.root, workspace.scratch]) {
    expect(readFileSync(join(dir, "node_modules/dep.js"), "utf8")).toBe("dep");
    writeFileSync(join(dir, "node_modules/dep.js"), "edited");
  }
  expect(readFileSync(join(shared, "dep.js"), "utf8")).toBe("dep");
});

test("secrets among the dependencies are kept from an agent, and a package's own files are not", async () => {
  const repo = tempRepo();
  const ignores = "node_modules/\n/vendor/\n*.pem\ncredentials.json\n.aws/\n.ssh/config\ndeps/.kube/*\n";
  repo.commit("first", { ".gitignore": ignores, "src/vendor/stripe.js": "", "deps/Makefile": "" });
  const secrets = [
    ...["src/vendor/credentials.json", "src/vendor/client.pem", "deps/.aws/credentials", "deps/.kube/config"],
    ...["vendor/client.pem", "vendor/keys/id_rsa", "vendor/.ssh/config", "vendor/.docker/config.json"],
    ...["vendor/secrets/token", "node_modules/client.key", "node_modules/dep/.aws/config", ".env/client.pem"],
  ];
  const needed = [
    ...["node_modules/dep/ca.pem", "node_modules/@aws/sdk/credentials/index.js", "node_modules/secrets/a.js"],
    ...["vendor/autoload.php", "vendor/composer/ca/composer.json", "vendor/composer/ca/res/cacert.pem"],
    ...[".env/pyvenv.cfg", ".env/lib/site-packages/certifi/cacert.pem"],
  ];
  const all = [...secrets, ...needed];
  repo.write({ ...Object.fromEntries(all.map((path) => [path, "x"])), ".env/.gitignore": "*\n" });
  const workspace = await openWorkspace((await runIn(repo.dir, repo.sandbox.env)).run, { worktree: true });
  await workspace.addDependencies();
  const heldBy = (dir) => all.filter((path) => existsSync(join(dir, path)));
  expect(heldBy(workspace.scratch)).toEqual(needed);
  expect(heldBy(workspace.root)).toEqual(all);
});
