import { readFileSync } from "node:fs";
import { join } from "node:path";
import { TestRepo } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";

const REJECTS = "Keep sessions in Postgres\n\nRejected: Redis | bluebird will not run it";

function started(config = {}) {
  const repo = tempRepo();
  repo.whytrail(["init"]);
  repo.write({
    ".context/config.json": JSON.stringify(config),
    "lib/limits.js": "export const maxRetries = 9;\n",
  });
  repo.git("add", "-A");
  repo.git("commit", "-m", "start");
  repo.commit(REJECTS, { "lib/a.js": "start();\n" });
  return repo;
}

/** What a commit that brings in Redis prints. The commit is then dropped, with its entry. */
function addRedis(repo, args = ["-m", "Add a store"], env = {}) {
  const head = repo.git("rev-parse", "HEAD");
  repo.write({ "lib/store.js": 'import redis from "redis";\n' });
  repo.git("add", "lib");
  const { status, stderr } = repo.run("git", ["commit", ...args], { env });
  expect(status).toBe(0);
  expect(repo.git("rev-parse", "HEAD~")).toBe(head);
  repo.git("-c", "core.hooksPath=/dev/null", "reset", "--hard", head);
  expect(repo.has(".git/whytrail/hook.log") && repo.read(".git/whytrail/hook.log")).toBe(false);
  return stderr;
}

const WARNING = /conflict: lib\/store\.js:1 brings in Redis, rejected by "Keep sessions in Postgres"/;

test("a commit warns although no command has run, unless it supersedes the decision", () => {
  const repo = started();
  const said = addRedis(repo);
  expect(said).toMatch(WARNING);
  expect(addRedis(repo, ["--no-verify", "-m", "Add a store"])).toMatch(WARNING);
  const message = `Use Redis\n\nReason: We need expiry.\nSupersedes: ${/supersede (\S+)/.exec(said)[1]}\n`;
  const typed = (text) => addRedis(repo, [], { GIT_EDITOR: 'printf %s "$TEXT" >', TEXT: text });
  expect(typed("Add a store\n")).toMatch(WARNING);
  expect(typed(message)).not.toContain("conflict");
  expect(addRedis(repo, ["-m", message])).not.toContain("conflict");
  expect(repo.has(".git/whytrail/index.db")).toBe(false);
});

test("a clone warns, of undone lines too", () => {
  const origin = started();
  origin.commit("Lower maxRetries to 2\n\nReason: The acquirer bans merchants who retry more.", {
    "lib/limits.js": "export const maxRetries = 2;\n",
  });
  origin.git("clone", ".", "../clone");
  const repo = new TestRepo(origin.sandbox, `${origin.dir}/../clone`);
  repo.whytrail(["init"]);
  repo.write({ "lib/limits.js": "export const maxRetries = 9;\n" });
  const said = addRedis(repo);
  expect(said).toMatch(WARNING);
  expect(said).toContain("1 more conflict");
});

test("a stale guard file shows nothing of another branch, or that is replaced or hidden", () => {
  const repo = started();
  repo.write({ "lib/store.js": 'import redis from "redis";\n' });
  const { status, stdout } = repo.whytrail(["check", "--json"]);
  expect(status).toBe(3);
  const [{ context_id }] = JSON.parse(stdout).conflicts;
  const unhooked = (...args) => repo.git("-c", "core.hooksPath=/dev/null", ...args);
  const onBranch = (name, prepare) => {
    repo.git("switch", "-c", name, "main");
    prepare();
    return addRedis(repo);
  };
  expect(onBranch("earlier", () => unhooked("reset", "--hard", "HEAD~"))).not.toContain("conflict");
  const supersedes = ["commit", "--allow-empty", "-m", `Use Redis\n\nSupersedes: ${context_id}`];
  expect(onBranch("replaced", () => unhooked(...supersedes))).not.toContain("conflict");
  const denied = onBranch("denied", () =>
    repo.write({ ".context/config.json": '{"redact":{"deny":["bluebird"]}}' }),
  );
  expect(denied).toMatch(WARNING);
  expect(denied).not.toContain("bluebird");
  expect(repo.run("grep", ["-r", "bluebird", ".git/whytrail/guards"]).status).toBe(1);
  const tombstone = { [`.context/history/forgotten/${context_id}.json`]: "{}" };
  expect(onBranch("forgotten", () => repo.write(tombstone))).not.toContain("conflict");
  repo.whytrail(["uninstall"]);
  expect(repo.has(".git/whytrail/guards")).toBe(false);
});

test("a rebase, a merge and a revert only repeat a change, and say nothing of its conflict", () => {
  const repo = started();
  const unhooked = (...args) => repo.git("-c", "core.hooksPath=/dev/null", ...args);
  const head = repo.git("rev-parse", "HEAD");
  const isSilent = (...args) => {
    const { status, stdout, stderr } = repo.run("git", args);
    expect(status).toBe(0);
    expect(stdout + stderr).not.toContain("conflict:");
    expect(repo.git("show", "HEAD:lib/store.js")).toContain("redis");
    unhooked("reset", "--hard", head);
  };
  unhooked("switch", "-c", "store", "HEAD~");
  repo.write({ "lib/store.js": 'import redis from "redis";\n' });
  unhooked("add", "lib");
  unhooked("commit", "-m", "Add a store");
  const adds = repo.git("rev-parse", "HEAD");
  // The amend runs every hook, which a plain pick does not.
  isSilent("rebase", "main", "--exec", "git commit --amend -m 'Add the store'");

  unhooked("merge", "--no-ff", "--no-commit", adds);
  isSilent("commit", "-m", "Merge the store");

  unhooked("cherry-pick", adds);
  unhooked("rm", "lib/store.js");
  unhooked("commit", "-m", "Drop the store");
  isSilent("revert", "--no-edit", "HEAD");
  expect(addRedis(repo)).toMatch(WARNING);
});

test("damaged guard files cost a commit at most its warning", () => {
  const repo = started();
  const damage = {
    "recent.guards": (bytes) => bytes.fill(0xff),
    "recent.keys": (bytes) => bytes.subarray(0, 101).fill(0xff),
    "recent.json": (bytes) => String(bytes).replace(/"pending":\[/, '"pending":7,"other":['),
  };
  const commits = (name) => {
    repo.write({ [`lib/${name}.js`]: 'import redis from "redis";\n' });
    repo.git("add", "lib");
    const { status, stderr } = repo.run("git", [
      "commit",
      "-m",
      `Add ${name}\n\nReason: Sessions must expire.`,
    ]);
    expect(status).toBe(0);
    expect(stderr).toMatch(/^whytrail: sealed as \w+ \(1 decision/);
    expect(repo.git("show", "--format=", "--", ".context")).toContain("Sessions must expire");
    expect(repo.git("status", "--porcelain")).toBe("");
    return stderr;
  };
  const spoil = (name, change) => {
    const path = `.git/whytrail/guards/${name}`;
    repo.write({ [path]: change(readFileSync(join(repo.dir, path))) });
  };
  for (const [name, change] of Object.entries(damage)) {
    spoil(name, change);
    commits(name.replace(".", "-"));
  }
  // A file that was cut short is made anew.
  spoil("recent.guards", (bytes) => bytes.subarray(0, 20));
  expect(commits("cut")).toContain("lib/cut.js:1 brings in Redis");
});

test("a commit reads the files that extraction skips", () => {
  const repo = started();
  repo.write({ "compose.yaml": "services:\n  cache:\n    image: redis:7\n" });
  repo.git("add", "-A");
  expect(repo.run("git", ["commit", "-m", "Add a service"]).stderr).toContain(
    "compose.yaml:3 brings in Redis",
  );
});

test("a decision that only a message holds is guarded too", () => {
  expect(addRedis(started({ history: { record: "reasons" } }))).toMatch(WARNING);
});
