import { addNote, listNotes, logAbandoned, removeNote, supersedeDecision } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import { findEntries } from "@whytrail/search";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, it } from "vitest";

const JOBS = "Keep jobs in Postgres";
const POLL = "Poll every 5 s";
const NEW = { decision: "Move jobs to Redis, because load outgrew one database" };

async function setUp(config = {}) {
  const repo = tempRepo();
  repo.commit("init", { "package.json": "{}", ".context/config.json": JSON.stringify(config) });
  expect(repo.whytrail(["init"]).status).toBe(0);
  repo.git("add", "-A");
  repo.commit("chore: set up");
  const found = await findRepo(repo.dir);
  const entries = async () => (await findEntries(repo.dir)).entries;
  const decisions = async () => (await entries()).flatMap((entry) => entry.decisions);
  const decision = async (title) => (await decisions()).find((one) => one.title.startsWith(title));
  const copies = (text) =>
    repo.run("git", ["grep", "-h", text, "HEAD", "--", ".context/history/*.jsonl"]).stdout.split("\n")
      .length - 1;
  const decideTwo = async () => {
    repo.write({ "queue.js": "queue\n" });
    await addNote(found, { decision: JOBS, reason: "one backup", rejected: ["Redis | a second server"] });
    await addNote(found, { decision: POLL, reason: "proxies drop idle sockets" });
    return repo.commit("feat: add a queue", { "queue.js": "queue\n" });
  };
  return { repo, found, entries, decisions, decision, copies, decideTwo };
}

it("supersedes one decision on a clean tree, through an amend and a squash", async () => {
  const { repo, entries, decision, copies, decideTwo } = await setUp();
  const sha = await decideTwo();
  expect(repo.whytrail(["supersede", sha, NEW.decision]).stdout).toContain(`"${JOBS}"`);
  expect([repo.git("status", "--porcelain"), repo.git("rev-parse", "HEAD")]).toEqual(["", sha]);
  const expectReplaced = async () => {
    const now = await decision("Move jobs");
    expect(await decision(JOBS)).toMatchObject({ status: "superseded", replaced_by: [now.id] });
    expect([now.status, (await decision(POLL)).status]).toEqual(["active", "active"]);
    expect((await entries()).map(({ status }) => status)).not.toContain("superseded");
  };
  await expectReplaced();
  const { stdout } = repo.whytrail(["why", "queue.js:1"]);
  expect(stdout).toMatch(
    /Poll every.*Ref .*\[superseded\] Keep jobs in Postgres\n {2}Now +Move jobs to Redis/s,
  );
  repo.git("commit", "--amend", "-m", "feat: add the queue");
  await expectReplaced();
  repo.commit("feat: more", { "more.js": "more\n" });
  repo.git("reset", "--soft", "HEAD~2");
  repo.commit("feat: both");
  await expectReplaced();
  expect(copies("outgrew")).toBe(1);
});

it("keeps the link when a note is amended into the entry that it supersedes", async () => {
  const { repo, decision, decideTwo } = await setUp();
  const sha = await decideTwo();
  repo.write({ "queue.js": "redis\n" });
  expect(repo.whytrail(["log", NEW.decision, "--supersedes", sha]).stderr).toContain(JOBS);
  repo.git("commit", "-a", "--amend", "--no-edit");
  expect((await decision(JOBS)).replaced_by).toEqual([(await decision("Move jobs")).id]);
  expect((await decision(POLL)).status).toBe("active");
});

it("keeps the link to a commit without an entry that is then reworded", async () => {
  const { repo, found, decision } = await setUp({ history: { record: "reasons" } });
  repo.commit("feat: keep jobs in Postgres\n\nReason: one backup covers both", { "queue.js": "queue\n" });
  await supersedeDecision(found, (await decision("keep jobs")).id, NEW);
  repo.git("commit", "--amend", "-m", "feat: hold jobs in Postgres\n\nReason: one backup covers both");
  expect((await decision("hold jobs")).status).toBe("superseded");
});

it("gives the reason to the commit of the conflicting work, and to no other", async () => {
  const { repo, found, entries, decision, copies, decideTwo } = await setUp();
  await decideTwo();
  repo.write({ "redis.js": "redis\n" });
  await supersedeDecision(found, (await decision(JOBS)).id, NEW);
  repo.commit("docs: other", { "a.md": "a\n" });
  repo.git("stash", "--include-untracked");
  repo.commit("docs: meanwhile", { "b.md": "b\n" });
  repo.git("stash", "pop");
  expect([(await decision(JOBS)).status, copies("outgrew")]).toEqual(["superseded", 0]);
  const sha = repo.commit("feat: the store", { "redis.js": "redis\n" });
  const holders = (await entries()).filter((entry) => JSON.stringify(entry.decisions).includes("outgrew"));
  expect(holders.map(({ git }) => git.commit_sha)).toEqual([sha]);
  expect((await decision(JOBS)).replacements).toMatchObject([{ commit: sha }]);
});

it("keeps a failed experiment past its branch, and stores it once", async () => {
  const { repo, found, decision, copies } = await setUp();
  repo.git("branch", "older");
  repo.git("switch", "-c", "try");
  repo.commit("wip", { "package.json": '{"dependencies":{"ioredis":"5","lodash":"4"}}' });
  repo.write({ "store.js": "store\n" });
  const entry = await logAbandoned(found, { text: "Tried Redis instead of files, but failover lost them" });
  expect(entry.changes.files).toEqual(["package.json", "store.js"]);
  expect(entry.decisions[0].rejected_alternatives.map(({ option }) => option)).toEqual(["Redis", "ioredis"]);
  repo.commit("wip 2", { "store.js": "store\n" });
  repo.git("switch", "main");
  repo.git("branch", "-D", "try");
  expect(await decision("Abandoned")).toMatchObject({ rationale: "failover lost them", status: "active" });
  repo.commit("feat: next", { "b.js": "b\n" });
  repo.git("reset", "HEAD~1");
  repo.commit("feat: next again", { "b.js": "b\n" });
  repo.git("commit", "--amend", "-m", "feat: next, amended");
  expect(copies("failover")).toBe(1);
  repo.git("switch", "older");
  repo.commit("feat: elsewhere", { "c.js": "c\n" });
  expect([copies("failover"), (await decision("Abandoned")).status]).toEqual([0, "active"]);
});

it("warns of a failed experiment that returns, in `check` and in the commit", async () => {
  const { repo } = await setUp();
  repo.whytrail(["log", "--abandoned", "Tried Kafka for the job queue, but rebalancing stalled workers"]);
  repo.write({ "queue.js": 'import { Kafka } from "kafkajs";\n' });
  expect(repo.whytrail(["check"]).status).toBe(3);
  repo.git("add", "-A");
  expect(repo.run("git", ["commit", "-m", "queue"]).stderr).toContain("brings in Kafka");
});

it("takes no example for a decision, and lets a supersession go with the branch that it was given on", async () => {
  const { repo, found, decision, decideTwo } = await setUp();
  await decideTwo();
  const { id } = await decision(JOBS);
  for (const words of ["<new decision, because …>", "NEW DECISION, because REASON", "Use Redis, because …>"])
    await expect(supersedeDecision(found, id, { decision: words })).rejects.toThrow("example");
  for (const [givenOn, status] of [
    ["try", "active"],
    ["main", "superseded"],
  ]) {
    repo.git("branch", "try");
    repo.git("switch", givenOn);
    await supersedeDecision(found, id, NEW);
    repo.git("switch", "try");
    repo.write({ "store.js": 'import redis from "redis";\n' });
    repo.git("add", "-A");
    expect(repo.run("git", ["commit", "-m", "store"]).stderr).not.toContain("conflict");
    repo.git("switch", "main");
    repo.git("branch", "-D", "try");
    expect((await decision(JOBS)).status).toBe(status);
  }
});

it("keeps a supersession when its branch is renamed and its commit is dropped", async () => {
  const { repo, found, decision, decideTwo } = await setUp();
  await decideTwo();
  repo.git("switch", "-c", "try");
  await supersedeDecision(found, (await decision(JOBS)).id, NEW);
  repo.commit("feat: more", { "more.js": "more\n" });
  repo.git("branch", "-m", "redis");
  repo.git("reset", "--hard", "HEAD~");
  expect((await decision(JOBS)).status).toBe("superseded");
});

it("keeps a decision superseded when a word of its title is denied later", async () => {
  const { repo, found, decision, decideTwo } = await setUp();
  const sha = await decideTwo();
  const { id } = await decision(JOBS);
  await supersedeDecision(found, id, NEW);
  repo.commit("chore: deny", { ".context/config.json": '{"redact":{"deny":["Postgres"]}}' });
  const expected = { id, title: "Keep jobs in [REDACTED]", status: "superseded" };
  expect(await decision("Keep jobs")).toMatchObject(expected);
  repo.whytrail(["log", "--commit", sha, "Use one worker, because order matters"]);
  expect(await decision("Keep jobs")).toMatchObject(expected);
  repo.write({ "store.js": 'import redis from "redis";\n' });
  repo.git("add", "-A");
  expect(repo.run("git", ["commit", "-m", "store"]).stderr).not.toContain("conflict");
});

it("lets a supersession be dropped or corrected before its work is committed", async () => {
  const { repo, found, decisions, decision, decideTwo } = await setUp();
  await decideTwo();
  repo.write({ "redis.js": "redis\n" });
  const { id } = await decision(JOBS);
  await supersedeDecision(found, id, NEW);
  await removeNote(found, (await listNotes(found))[0].id);
  expect((await decision(JOBS)).status).toBe("active");
  await supersedeDecision(found, id, NEW);
  await supersedeDecision(found, (await decision("Move jobs")).id, {
    decision: "Use Valkey, because it is free",
  });
  repo.commit("feat: the store", { "redis.js": "redis\n" });
  const standing = (await decisions()).filter(({ status, rationale }) => status === "active" && rationale);
  expect(standing.map(({ title }) => title).sort()).toEqual([POLL, "Use Valkey"]);
});
