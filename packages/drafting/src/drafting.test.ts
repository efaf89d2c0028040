import { chmodSync, cpSync } from "node:fs";
import { join } from "node:path";
import { AgentError } from "@whytrail/agents";
import { addNote, listNotes } from "@whytrail/capture";
import { extractMessage } from "@whytrail/extract";
import { findRepo } from "@whytrail/git";
import { listPending } from "@whytrail/history";
import { getEntry } from "@whytrail/search";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, onTestFinished, test, vi } from "vitest";
import { makeCommit } from "./commit.ts";
import { enrichRange } from "./enrich.ts";
import { draftCommit } from "./plan.ts";
import { withoutRepeatedReasons } from "./repeated-reasons.ts";
import { checkReadyToCommit } from "./staged-state.ts";

const token = ["ghp", "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"].join("_");
const INFERRED = {
  decisions: [
    {
      title: "Retry twice",
      rationale: `The host is flaky ${token}`,
      rejected_alternatives: [{ option: "A queue", reason: "too much" }],
    },
  ],
  bugs: [{ symptom: "Uploads hung", root_cause: "No deadline", fix: "Add one" }],
};
const DRAFT = {
  type: "fix",
  scope: "upload",
  subject: "Retry uploads.",
  motive: "Needed because the host is flaky.",
  impact: "",
  ...INFERRED,
};

/** The model: each reply in turn, a function being run for it. */
function scripted(...replies) {
  const prompts = [];
  const call = async ({ prompt }) => {
    const reply = replies[prompts.push(prompt) - 1];
    const value = typeof reply === "function" ? reply() : reply;
    return { text: typeof value === "string" ? value : JSON.stringify(value), usage: {} };
  };
  const agent = { name: "bot", kind: "command", canWrite: false, call };
  return {
    prompts,
    roster: { agents: [agent], fallback: agent, retryDelayMs: 0, timeoutMs: 1000, keyVariables: [] },
  };
}

async function setUp() {
  const made = tempRepo();
  made.commit("init", { ".context/config.json": "{}", "a.ts": "one\n" });
  made.write({ "a.ts": `two\n${token}\n` });
  return [made, await findRepo(made.dir)];
}

test("what a model wrote is the model's in the entry, also after an amend, unless a person approved it", async () => {
  const [made, repo] = await setUp();
  made.whytrail(["init"]);
  const agent = scripted(DRAFT, DRAFT);
  const result = await makeCommit(repo, await draftCommit(repo, { all: true, agent }), { signoff: true });
  expect(result.unrecorded).toBe(0);
  expect(result.message).toMatch(
    /^fix\(upload\): retry uploads\n\nNeeded.*\n\nDrafted-By: model \(bot\)\nContext-Id: \S+\nSigned-off-by: .*$/,
  );
  expect(agent.prompts[0]).toContain("+two\n+[REDACTED]");
  await makeCommit(repo, await draftCommit(repo, { amend: true, emoji: true, agent }));
  const stored = () => JSON.parse(made.read(".context/history/commits.jsonl").trim().split("\n").at(-1));
  expect(stored()).toMatchObject({
    summary: "🐛 fix(upload): retry uploads",
    decisions: [
      {
        source: "model",
        rationale: "The host is flaky [REDACTED]",
        rejected_alternatives: [{ option: "A queue", reason: "too much" }],
      },
      { source: "model" },
    ],
  });
  expect(stored().bugs.map(({ source }) => source)).not.toContain("message");

  made.write({ "a.ts": "three\n" });
  const approved = await makeCommit(repo, await draftCommit(repo, { all: true, agent }), { approved: true });
  expect(approved.message).not.toContain("Drafted-By");
  expect(stored().decisions.map(({ source }) => source)).toEqual(["model", "message"]);
});

test("a commit has no decision when the model gave none, though its message explains it", async () => {
  const [made, repo] = await setUp();
  made.whytrail(["init"]);
  const stored = () => JSON.parse(made.read(".context/history/commits.jsonl").trim().split("\n").at(-1));
  const draft = { ...DRAFT, type: "feat", subject: "retry instead of failing", decisions: [], bugs: [] };
  for (const approved of [false, true]) {
    made.write({ "a.ts": `${approved}\n` });
    const plan = await draftCommit(repo, { all: true, agent: scripted(draft) });
    const { message } = await makeCommit(repo, plan, { approved });
    expect(message).toContain(DRAFT.motive);
    expect(stored()).toMatchObject({ summary: "feat(upload): retry instead of failing", decisions: [] });
  }
  await makeCommit(repo, await draftCommit(repo, { amend: true, emoji: true }));
  expect(stored().decisions).toEqual([]);
  const labelled =
    "feat: retry\n\nDecision: Retry twice\nReason: The host is flaky\n\nContext-Body: description";
  expect(extractMessage(labelled).decisions).toMatchObject([
    { title: "Retry twice", rationale: "The host is flaky" },
  ]);
});

test("a rejected or outdated commit leaves the index and the notes, and one without hooks leaves no model's note", async () => {
  const [made, repo] = await setUp();
  await addNote(repo, { text: "Mine" });
  made.write({ ".git/hooks/pre-commit": "#!/bin/sh\nexit 1\n" });
  chmodSync(join(made.dir, ".git/hooks/pre-commit"), 0o755);
  const state = () => [
    made.git("ls-files", "-s"),
    made.git("status", "-s"),
    made.read(".context/current/branches/main/session.log"),
  ];
  const before = state();
  const plan = await draftCommit(repo, { all: true, agent: scripted(DRAFT) });
  await expect(makeCommit(repo, plan)).rejects.toThrow("git made no commit");
  await expect(makeCommit(repo, plan, { signal: AbortSignal.abort(new Error("stop")) })).rejects.toThrow(
    "stop",
  );
  expect(state()).toEqual(before);
  expect(await makeCommit(repo, plan, { noVerify: true })).toMatchObject({ unrecorded: 2 });
  expect((await listNotes(repo)).map(({ text }) => text)).toEqual(["Mine"]);
  await expect(makeCommit(repo, plan)).rejects.toThrow("not what the draft was made for");
});

test("a known reason to which a model adds a figure is kept", () => {
  const message = "fix: stop the hang\n\nRoot cause: The host drops large uploads without any warning";
  const root_cause = "The host drops large uploads without any warning";
  const decisions = [{ title: "Stop the hang", rationale: `${root_cause}, 50MB` }];
  expect(
    withoutRepeatedReasons({ decisions, bugs: [] }, message, [extractMessage(message)]).decisions,
  ).toEqual(decisions);
});

test("a reason that the message or a note gives is not inferred as well", async () => {
  const [, repo] = await setUp();
  const rationale = "The host is flaky.";
  const decisions = [
    { title: "Retry uploads", rationale },
    { title: "Retry uploads", rationale, tradeoffs: ["Slower"] },
    { title: "Log each try", rationale },
    { title: "Retrying uploads", rationale: "Flaky is the host" },
    { title: "Retry uploads", rationale: "The host is hardly flaky" },
    { title: "Wait a second", rationale: "The host limits its rate." },
  ];
  for (const message of [undefined, "feat: retry uploads because the host is flaky"]) {
    const agent = scripted({ ...DRAFT, decisions, bugs: [] });
    expect((await draftCommit(repo, { all: true, agent, message })).inferred).toMatchObject([
      { decision: "Retry uploads", reason: "", tradeoffs: ["Slower"] },
      { decision: "Log each try", reason: "" },
      { decision: "Retry uploads", reason: "The host is hardly flaky" },
      { decision: "Wait a second", reason: "The host limits its rate." },
    ]);
  }
  await addNote(repo, { decision: "Wait a second", reason: "Its rate is limited by the hosts" });
  await addNote(repo, { bug: "It hung", cause: "There was no deadline" });
  const agent = scripted({ ...DRAFT, scope: null, decisions: decisions.slice(-1) });
  expect(await draftCommit(repo, { all: true, agent })).toMatchObject({ writer: "model", inferred: [] });
});

test("the draft is of the index that GIT_INDEX_FILE names, which is what git commits", async () => {
  const [made, repo] = await setUp();
  made.git("add", "a.ts");
  cpSync(join(repo.gitDir, "index"), join(repo.gitDir, "other"));
  made.git("reset");
  vi.stubEnv("GIT_INDEX_FILE", ".git/other");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await draftCommit(repo, {})).message).toBe("chore: update a.ts");
});

test("prose or a failure falls back to the diff, and bad states are refused", async () => {
  const [made, repo] = await setUp();
  const agent = scripted("Looks fine!", {}, () => {
    throw new AgentError("auth", `Bad key ${token}`);
  });
  const fallback = { writer: "diff", message: "chore: update a.ts", inferred: [] };
  for (const agentProblem of [
    expect.stringContaining("no JSON object"),
    expect.stringContaining("schema"),
    "Bad key [REDACTED]",
  ]) {
    expect(await draftCommit(repo, { all: true, agent })).toMatchObject({ ...fallback, agentProblem });
  }
  await expect(draftCommit(repo, {})).rejects.toThrow("Nothing is staged");
  await expect(draftCommit(repo, { agent: { ...agent, name: "other" } })).rejects.toThrow("no agent named");
  made.write({ ".git/MERGE_HEAD": made.git("rev-parse", "HEAD") });
  await expect(checkReadyToCommit(repo)).rejects.toThrow("git merge --continue");
});

test("enrich keeps what people said and what it finished, and asks about nothing twice", async () => {
  const [made, repo] = await setUp();
  made.git("tag", "base");
  for (const n of [1, 2, 3]) {
    const context_id = `019d95c4-4bd3-7f43-a426-00000000000${n}`;
    const entry = {
      context_id,
      created_at: "2026-01-01T00:00:00Z",
      summary: `feat: ${n}`,
      decisions: [{ title: "Mine", source: "note" }],
    };
    made.commit(`feat: ${n}\n\nContext-Id: ${context_id}`, {
      "a.ts": `${n}`,
      [`.context/history/entries/${n}.jsonl`]: JSON.stringify(entry),
    });
  }
  made.commit("no entry", { "a.ts": "4" });
  const last = made.git("rev-parse", "HEAD");
  const read = (await getEntry(repo.root, last)).entry;
  expect(read.origin).toBe("git-log");
  const stop = new AbortController();
  const cancel = () => {
    stop.abort();
    throw stop.signal.reason;
  };
  const agent = scripted(INFERRED, cancel, { decisions: [], bugs: [] }, "Prose", INFERRED, INFERRED);
  const run = async (signal) =>
    (await enrichRange(repo, "base..HEAD", { agent, signal })).map(({ status }) => status);
  expect(await run(stop.signal)).toEqual(["enriched", "not-tried", "not-tried", "not-tried"]);
  expect(await run()).toEqual(["already-done", "nothing-found", "failed", "enriched"]);
  expect(await run()).toEqual(["already-done", "already-done", "enriched", "already-done"]);
  expect(listPending(repo)).toHaveLength(3);
  expect((await getEntry(repo.root, last)).entry).toMatchObject({
    context_id: read.context_id,
    origin: "pending",
  });
  expect(JSON.stringify(listPending(repo))).not.toContain(token);
  expect((await getEntry(repo.root, made.git("rev-parse", "HEAD~3"))).entry).toMatchObject({
    revised_at: expect.any(String),
    decisions: [
      { title: "Mine", source: "note" },
      { title: "Retry twice", source: "model" },
    ],
    bugs: [{ source: "model" }],
  });
  await expect(enrichRange(repo, "--all", { agent })).rejects.toThrow("not a commit or a range");
  const many = "commit refs/heads/many\ncommitter A <a@example.com> 1 +0000\ndata 1\nx\n".repeat(101);
  made.run("git", ["fast-import"], { input: many });
  await expect(enrichRange(repo, "base..many", { agent })).rejects.toThrow("over 100 commits");
});

test("the command makes a first commit without `init`, through a command agent, and never asks without a terminal", () => {
  const made = tempRepo();
  const agents = {
    bot: { kind: "command", argv: ["sh", "-c", 'cat >/dev/null; printf %s "$0"', JSON.stringify(DRAFT)] },
  };
  made.write({ "a.ts": "one\n", "../home/.config/whytrail/config.json": JSON.stringify({ agents }) });
  expect(made.whytrail(["commit", "--no-agent"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Nothing is staged"),
  });
  made.git("add", "a.ts");
  const { stdout, stderr } = made.whytrail([
    "commit",
    "--agent",
    "bot",
    "--type",
    "feat",
    "--emoji",
    "--json",
  ]);
  expect(JSON.parse(stdout)).toMatchObject({
    commit: made.git("rev-parse", "HEAD"),
    drafted_by: "model",
    inferred: [],
  });
  expect(made.git("log", "--format=%s")).toBe("✨ feat(upload): retry uploads");
  expect(stderr).toMatch(/redacted diff to bot[\s\S]*whytrail init/);
  expect(made.has(".context")).toBe(false);
});
