import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { dismissConflict, flushPending } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import { readVerdicts, VERDICTS_DIR } from "@whytrail/history";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { briefEntry } from "../answer/entry.ts";
import { estimateTokens } from "../answer/tokens.ts";
import { readBrief } from "../brief/read.ts";
import { checkChange } from "../check/check-change.ts";
import { findEntries, updateSearchIndex } from "../entries.ts";
import { append, id, line } from "../fixtures/repo.ts";
import { confirmDecision, retireDecision, takeBackVerdicts } from "./verdicts.ts";

const QUEUE = "export const claimJob = (pool) => pool.query(claimStatement, [workerName, leaseSeconds]);\n";
const REDIS = 'import { createClient } from "redis";\nexport const client = createClient();\n';
const DECISION = {
  title: "Claim jobs with a lease in Postgres",
  rationale: "one backup covers both",
  rejected_alternatives: [{ option: "Redis", reason: "a second server to run" }],
  source: "note",
};

async function start() {
  const test = tempRepo();
  test.commit("start", { ".context/config.json": "{}", "lib/queue.js": "export const name = 1;\n" });
  test.commit(`feat: add a queue\n\nContext-Id: ${id(1)}`, {
    "lib/queue.js": `export const name = 1;\n${QUEUE}`,
    ".context/history/entries/a.jsonl": line(1, "feat: add a queue", {
      decisions: [DECISION],
      changes: { files: ["lib/queue.js"] },
    }),
  });
  const repo = await findRepo(test.dir);
  const entry = async () => (await findEntries(test.dir, { text: id(1) })).entries[0];
  const review = async () => (await entry()).decisions[0].needs_review;
  const reindex = () => rmSync(join(repo.gitDir, "whytrail/index.db"));
  expect(await review()).toBeUndefined();
  return { test, repo, entry, review, reindex };
}

test("a committed conflict needs review until it is reverted, in a new index too", async () => {
  const { test, repo, entry, review, reindex } = await start();
  const commit = test.commit("feat: cache", { "lib/cache.js": REDIS });
  const expected = { kind: "rejected", path: "lib/cache.js", line: 1, commit };
  expect(await review()).toMatchObject(expected);
  reindex();
  expect(await review()).toMatchObject(expected);
  expect((await findEntries(test.dir, { needsReview: true })).total).toBe(1);
  expect(briefEntry(await entry(), 300)).toMatch(/NEEDS REVIEW.*\n- May no longer hold: .*\n {2}But: Redis/);
  expect(await readBrief(repo)).toMatchObject({ areas: [], needs_review: [{ title: DECISION.title }] });
  test.git("revert", "--no-edit", "HEAD");
  expect(await review()).toBeUndefined();
  expect((await findEntries(test.dir, { needsReview: true })).total).toBe(0);
});

test("every decision that is shown is judged, however many there are, and a search writes no guards", async () => {
  const { test, repo } = await start();
  const many = Array.from({ length: 1600 }, (_, n) =>
    line(n + 2, `feat ${n}`, { decisions: [DECISION], git: { commit_sha: "HEAD" }, recorded_by: "whytrail" }),
  );
  const stored = many.join("").replaceAll('"HEAD"', JSON.stringify(test.git("rev-parse", "HEAD")));
  test.commit("feat: cache", {
    "lib/cache.js": REDIS.replace("redis", "./a"),
    ".context/history/entries/b.jsonl": stored,
  });
  test.commit("feat: more", { "lib/more.js": REDIS });
  const { entries } = await findEntries(test.dir, { kind: "decisions", limit: 2, offset: 1599 });
  expect(entries.map(({ decisions }) => decisions[0].needs_review?.kind)).toEqual(["rejected", "rejected"]);
  expect(existsSync(join(repo.gitDir, "whytrail/guards"))).toBe(false);
});

test("an old reason from prose gets the same mark from a kept index as from a new one", async () => {
  const test = tempRepo();
  const pass = (count) => {
    const commit = "commit refs/heads/main\ncommitter A <a@example.com> 2000000000 +0000\ndata 2\nx\n";
    const input = `${commit}from ${test.git("rev-parse", "HEAD")}\n${commit.repeat(count - 1)}`;
    execFileSync("git", ["fast-import", "--quiet"], { cwd: test.dir, env: test.sandbox.env, input });
  };
  const decisions = [{ ...DECISION, source: "comment" }];
  test.commit(`feat: add a queue\n\nContext-Id: ${id(1)}`, {
    "lib/queue.js": QUEUE,
    ".context/history/entries/a.jsonl": line(1, "feat: add a queue", {
      decisions,
      changes: { files: ["lib/queue.js"] },
    }),
  });
  const mark = async () =>
    (await findEntries(test.dir, { text: id(1) })).entries[0].decisions[0].needs_review?.kind;
  const marks = async () => {
    const kept = await mark();
    rmSync(join(test.dir, ".git/whytrail/index.db"));
    return [kept, await mark()];
  };
  pass(101);
  expect(await mark()).toBeUndefined();
  test.commit("feat: cache", { "lib/cache.js": REDIS });
  expect(await marks()).toEqual(["rejected", "rejected"]);
  pass(101);
  expect(await marks()).toEqual([undefined, undefined]);
});

test("an index that cannot be written still judges and checks", async () => {
  const { test, repo, review } = await start();
  test.commit("feat: cache", { "lib/cache.js": REDIS });
  test.write({ "lib/more.js": REDIS });
  await updateSearchIndex(test.dir);
  const lock = join(repo.gitDir, "whytrail/index.lock");
  rmSync(lock);
  mkdirSync(lock);
  expect(await review()).toMatchObject({ kind: "rejected" });
  const steps = [];
  expect(await checkChange(repo, {}, { onProgress: ({ step }) => steps.push(step) })).toMatchObject([
    { path: "lib/more.js" },
  ]);
  expect(steps.join()).not.toContain("in memory");
});

test("code that moved or had a name changed is not gone, and code that was deleted is", async () => {
  const { test, review, reindex } = await start();
  test.git("mv", "lib", "src");
  test.commit("move");
  expect(await review()).toBeUndefined();
  test.commit("rename", { "src/queue.js": `export const name = 1;\n${QUEUE.replace("workerName", "who")}` });
  reindex();
  expect(await review()).toBeUndefined();
  test.commit("rename back", { "src/queue.js": `export const name = 1;\n${QUEUE}` });
  expect(await review()).toBeUndefined();
  test.commit("delete", { "src/queue.js": "export const name = 1;\n" });
  expect(await review()).toBeDefined();
  test.git("revert", "--no-edit", "HEAD");
  expect(await review()).toBeUndefined();
});

test("a confirmation covers what was seen, and can be taken back", async () => {
  const { test, repo, review } = await start();
  expect((await confirmDecision(repo, id(1))).verdicts).toEqual([]);
  test.commit("feat: cache", { "lib/cache.js": REDIS });
  await confirmDecision(repo, id(1));
  expect([await review(), test.git("status", "--porcelain")]).toEqual([undefined, ""]);
  test.commit("feat: more", { "lib/cache.js": `// A cache.\n${REDIS}`, "lib/more.js": REDIS });
  expect((await review()).why).toMatch(/^Redis, .* lib\/more.js:1 \(commit \w+\)\.$/);
  await takeBackVerdicts(repo, id(1), "confirmed");
  expect((await review()).why).toContain("1 more conflict");
});

test.each([
  ["lib/cache.js", REDIS],
  ["lib/queue.js", "export const name = 1;\n"],
])(
  "a dismissed conflict in %s survives moved lines, and needs no review once committed",
  async (path, text) => {
    const { test, repo, review } = await start();
    test.write({ [path]: text });
    await dismissConflict(repo, (await checkChange(repo))[0]);
    test.write({ [path]: `\n\n${text}` });
    expect(await checkChange(repo)).toEqual([]);
    test.git("add", "-A");
    test.commit("change");
    expect(await review()).toBeUndefined();
    await takeBackVerdicts(repo, id(1), "dismissed");
    expect(await review()).toMatchObject({ path });
  },
);

test("a dismissal follows its file through renames, and not into a copy", async () => {
  const { test, repo, review, reindex } = await start();
  const base = test.git("rev-parse", "HEAD");
  test.write({ "lib/cache.js": REDIS });
  await dismissConflict(repo, (await checkChange(repo))[0]);
  test.commit("feat: cache", { "lib/cache.js": REDIS });
  for (const [from, to] of [
    ["lib/cache.js", "lib/é b.js"],
    ["lib/é b.js", "lib/c.js"],
  ]) {
    test.git("mv", from, to);
    test.commit("move");
  }
  expect([await review(), await checkChange(repo, { base })]).toEqual([undefined, []]);
  test.commit("copy", { "lib/d.js": REDIS });
  reindex();
  expect((await review()).why).toMatch(/lib\/d.js:1 \(commit \w+\)\.$/);
});

test("a retired decision is in force nowhere, and its verdict is shared redacted", async () => {
  const { test, repo, entry, review } = await start();
  test.write({ ".context/config.json": '{"redact":{"deny":["Bluebird"]}}' });
  await retireDecision(repo, id(1), "Bluebird is over");
  expect(await entry()).toMatchObject({ status: "superseded", decisions: [{ status: "retired" }] });
  expect(await readBrief(repo)).toMatchObject({ areas: [], left_out: { decisions: 0 } });
  test.write({ "lib/cache.js": REDIS });
  expect(await checkChange(repo)).toEqual([]);
  test.git("add", "lib");
  expect(await flushPending(repo)).toMatchObject({ verdicts: 1 });
  expect(test.git("diff", "--cached", "--name-only")).toBe("lib/cache.js");
  const [name] = readdirSync(join(test.dir, VERDICTS_DIR));
  expect(JSON.parse(test.git("show", `HEAD:${VERDICTS_DIR}/${name}`)).reason).toBe("[REDACTED] is over");
  test.commit("feat: cache");
  await takeBackVerdicts(repo, id(1), "retired");
  expect([(await entry()).status, (await review()).kind]).toEqual(["active", "rejected"]);
});

test("a verdict of version 1 is read", async () => {
  const { test, entry } = await start();
  const stored = `{
  "version": 1,
  "verdict": "retired",
  "decision": "${(await entry()).decisions[0].id}",
  "at": "2026-12-31T07:30:21.464Z",
  "reason": "the queue is gone"
}
`;
  test.write({ [`${VERDICTS_DIR}/01a2cb01-c898-7195-9103-ae843a5bbfdf.json`]: stored });
  expect((await entry()).decisions[0].status).toBe("retired");
});

test("a dismissal of version 1 still fits its line", async () => {
  const { test, repo } = await start();
  const stored = {
    version: 1,
    verdict: "dismissed",
    decision: `${id(1)}.0000`,
    at: "",
    covers: "68f526aa077f",
  };
  test.write({ "lib/cache.js": REDIS });
  expect(await checkChange(repo)).toHaveLength(1);
  test.write({ [`${VERDICTS_DIR}/a.json`]: JSON.stringify(stored) });
  expect(await checkChange(repo)).toEqual([]);
});

test("damaged verdicts count for nothing, and no link is followed", async () => {
  const { test, repo } = await start();
  const retired = JSON.stringify({ version: 1, verdict: "retired", decision: `${id(1)}.0000`, at: "" });
  test.write({ "other/a.json": retired, [`${VERDICTS_DIR}/cut.json`]: retired.slice(0, 30) });
  symlinkSync(join(test.dir, "other/a.json"), join(test.dir, VERDICTS_DIR, "link.json"));
  mkdirSync(join(test.dir, VERDICTS_DIR, "folder.json"));
  expect(readVerdicts(repo)).toMatchObject({ inForce: [], unreadable: { length: 3 } });
  rmSync(join(test.dir, VERDICTS_DIR), { recursive: true });
  symlinkSync(join(test.dir, "other"), join(test.dir, VERDICTS_DIR));
  expect(readVerdicts(repo).inForce).toEqual([]);
  await expect(retireDecision(repo, id(1))).rejects.toThrow("symbolic link");
});

test("a brief leads with what was noted, keeps to its budget and its folder, and says what it left out", async () => {
  const { test, repo } = await start();
  const quoted = (n) => ({ title: `Wait ${n}`, rationale: `Because port ${n} is <slow>`, source: "comment" });
  test.write({ "web/a.js": "" });
  for (let n = 2; n < 42; n++)
    append(test, line(n, `fix ${n}`, { decisions: [quoted(n)], changes: { files: ["web/a.js"] } }));
  for (const maxTokens of [200, 400, 800]) {
    const { text, areas, left_out } = await readBrief(repo, { maxTokens });
    expect(estimateTokens(text)).toBeLessThanOrEqual(maxTokens);
    expect(areas[0]).toMatchObject({ area: "lib", decisions: [{ title: DECISION.title }] });
    expect(areas.flatMap(({ decisions }) => decisions).length + left_out.decisions).toBe(41);
    expect(text).toContain(`Left out: ${left_out.decisions} `);
    expect(text).not.toContain("<slow>");
  }
  const logged = { ...quoted(42), quoted_from: { place: "changelog", path: "CHANGES.md" } };
  test.write({ "CHANGES.md": logged.rationale, "api/a.js": "" });
  append(test, line(42, "fix 42", { decisions: [logged], changes: { files: ["api/a.js"] } }));
  expect((await readBrief(repo, { path: "api" })).areas).toMatchObject([{ decisions: [logged] }]);
  expect((await readBrief(repo, { path: "web" })).areas.map(({ area }) => area)).toEqual(["web"]);
});
