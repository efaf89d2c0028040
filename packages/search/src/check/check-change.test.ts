import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { addNote } from "@whytrail/capture";
import { changeFromTexts } from "@whytrail/check";
import { findRepo, readDiff } from "@whytrail/git";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { checkChange, examineChange } from "./check-change.ts";

const REJECTS = "Keep sessions in Postgres\n\nRejected: Redis | bluebird will not run it";
const STORE = { "lib/store.js": 'import redis from "redis";\n' };

async function started() {
  const repo = tempRepo();
  repo.commit("start", { ".context/config.json": "{}", "lib/limits.js": "export const maxRetries = 9;\n" });
  repo.commit(REJECTS, { "lib/a.js": "start();\n" });
  const found = await findRepo(repo.dir);
  const check = async (target) =>
    (await checkChange(found, target)).map(({ kind, path, line }) => `${kind} ${path}:${line}`);
  return { repo, found, check };
}

test("reads the uncommitted work, the index or the branch, and writes nothing to git", async () => {
  const { repo, check } = await started();
  const conflict = ["rejected lib/store.js:1"];
  const all = async () => [await check({}), await check({ staged: true }), await check({ base: "main" })];
  repo.git("switch", "-c", "topic");
  repo.write(STORE);
  const objects = repo.git("count-objects");
  expect(await all()).toEqual([conflict, [], []]);
  expect(repo.git("count-objects")).toBe(objects);
  repo.git("add", "-A");
  expect(await all()).toEqual([conflict, conflict, []]);
  repo.commit("Add a store");
  expect(await all()).toEqual([[], [], conflict]);
  expect(await check({ base: "main~" })).toEqual([]);
  repo.run("mv", ["lib/store.js", "lib/moved.js"]);
  expect(await check({})).toEqual([]);
  await expect(check({ base: "nowhere" })).rejects.toThrow("nowhere is not a branch");
});

test("guards follow the branch, and what supersedes them", async () => {
  const { repo, found, check } = await started();
  repo.write(STORE);
  const [{ decision_id }] = await checkChange(found);
  repo.git("switch", "-c", "earlier", "HEAD~");
  expect(await check()).toEqual([]);
  repo.git("switch", "-c", "adopted", "main");
  repo.commit(`Use Redis\n\nReason: We need expiry.\nSupersedes: ${decision_id}`, { "b.js": "b();\n" });
  expect(await check()).toEqual([]);
  repo.git("switch", "main");
  expect(await check()).toHaveLength(1);
  rmSync(join(repo.dir, ".git/whytrail/guards"), { recursive: true });
  expect(await check()).toHaveLength(1);
  await addNote(found, { decision: "Use Redis", reason: "We need expiry.", supersedes: [decision_id] });
  expect(await check()).toEqual([]);
});

test("finds undone lines, and keeps no denied word", async () => {
  const { repo, found, check } = await started();
  repo.commit("Lower maxRetries to 2\n\nReason: The acquirer bans merchants who retry more.", {
    "lib/limits.js": "export const maxRetries = 2;\n",
  });
  repo.write({ "lib/limits.js": "export const maxRetries = 9;\n" });
  expect(await check()).toEqual(["undone lib/limits.js:1"]);
  repo.write({
    ".context/config.json": '{"redact":{"deny":["bluebird"]}}',
    "lib/s.js": 'import bluebird from "redis";\n',
  });
  const conflicts = await checkChange(found);
  const folder = join(repo.dir, ".git/whytrail/guards");
  const kept = readdirSync(folder).map((name) => readFileSync(join(folder, name), "latin1"));
  expect(conflicts).toHaveLength(2);
  expect(JSON.stringify(conflicts) + kept).not.toContain("bluebird");
});

test("names what it did not read, also before the first commit", async () => {
  const repo = tempRepo();
  repo.write({ ...STORE, "lib/huge.js": "a();\n".repeat(1_000_000) });
  expect(await examineChange(await findRepo(repo.dir))).toMatchObject({
    conflicts: [],
    checkedFiles: 1,
    unreadFiles: ["lib/huge.js"],
  });
});

test("a change made of texts has the hunks that git gives", async () => {
  const pairs = [
    ["a\nb\nc\n", "a\nc\n"],
    ["a\n", "z\na\nb\n"],
    ["a\nb\nc\nd\n", "x\nb\nc\ny\nz\n"],
    ["a\n", ""],
    ["", "a\n"],
  ];
  const side = (at) => Object.fromEntries(pairs.map((pair, name) => [name, pair[at]]));
  const repo = tempRepo();
  const [parent, commit] = [repo.commit("before", side(0)), repo.commit("after", side(1))];
  const made = changeFromTexts(pairs.map(([before, after], name) => ({ path: String(name), before, after })));
  const { files } = await readDiff(repo.dir, { parent, commit, context: 0 });
  expect(made.files.map(({ hunks }) => hunks)).toEqual(files.map(({ hunks }) => hunks));
});
