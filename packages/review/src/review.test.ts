import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AgentError } from "@whytrail/agents";
import { answerRun, cancelRun, readArtifact, waitForRun } from "@whytrail/engine";
import { scriptAgents } from "@whytrail/testing";
import { expect, it } from "vitest";
import { continueReview, endReview, resetReview, TopicOpen } from "./control.ts";
import { json, project } from "./fixtures/project.ts";
import { critique, defence, point } from "./fixtures/replies.ts";
import { reviewKind } from "./kind.ts";
import { openReview } from "./status.ts";

const OBJECTION = critique("REQUEST_CHANGES", [point("locking"), point("naming", "suggestion")]);
const ANSWER = defence({ P1: "accept", P2: "rebut" });
const APPROVAL = critique("APPROVE", [], { P2: "agree" });

it("reviews a diff to consensus, and changes no file but the copy", async () => {
  const { repo, home, agents, review } = await project(json(OBJECTION, APPROVAL), json(ANSWER));
  const key = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  repo.commit("start", {
    "src/my queue.js": "// kept line\n",
    "AGENTS.md": "Be brief.",
    "out/changes.md": "Mine.",
  });
  repo.write({ "src/my queue.js": `// kept line\nconst token = "${key}";\n`, ".env": "HIDDEN=plain words" });
  const { id, result } = await review({ topic: `deep review of my changes ${key}`, output_dir: "out" });
  expect(result).toMatchObject({ status: "approved", consensus: true, rounds: 2, single_agent: false });
  expect(result.consensus_items.map(({ state }) => state)).toEqual(["accepted", "withdrawn"]);
  expect(repo.git("status", "--short")).toBe(' M "src/my queue.js"\n?? .env\n?? out/changes-2.md');
  expect(repo.read("out/changes-2.md")).toBe(readFileSync(result.artifact_path, "utf8"));
  expect(result.notices).toEqual([expect.stringContaining("was left alone")]);
  const bundle = readArtifact(home, id, "context-bundle.md");
  expect(bundle).toMatch(/\+const token.*## File: src\/my queue\.js.*AGENTS\.md.*Be brief/s);
  expect(agents.calls().map(({ agent, access }) => `${agent} ${access}`)).toEqual([
    "codex read",
    "claude read",
    "codex read",
  ]);
  const everything = [
    ...agents.calls().map(({ prompt }) => prompt),
    readFileSync(join(home.folder, id, "events.jsonl")),
  ];
  expect(everything.join()).not.toMatch(new RegExp(`${key}|plain words`));
});

it.each([
  ["architecture-design", "plan.md", /## Structure.*src\/a\.js.*## File: README\.md/s],
  [
    "bug-analysis",
    "analysis.md",
    /at boom.*## Log: app\.log.*## Recent commits.*first.*File: src\/a\.js.*File: b\.js/s,
  ],
  ["technical-decision", "decision.md", /## Options.*\nRedis\nPostgres\n/s],
  ["open-discussion", "memo.md", /^(?!.*README).*at boom/s],
])("gathers the material of %s, and writes %s", async (type, artifact, material) => {
  const { repo, home, review } = await project(json(critique("APPROVE")));
  repo.commit("first", {
    "src/a.js": "boom()",
    "b.js": "takeJob()",
    "app.log": "Oops",
    "README.md": "A queue.",
  });
  const log = join(repo.sandbox.dir, "error.log");
  writeFileSync(log, Buffer.from("\uFEFFat boom (/app/src/a.js:1:1)\r\n", "utf16le"));
  const { id, result } = await review({ topic: "Redis vs Postgres\nfor takeJob", type, files: [log] });
  expect(result.artifact).toBe(artifact);
  expect(readArtifact(home, id, "context-bundle.md")).toMatch(material);
});

it.each(["utf8", "utf16le"])("keeps both ends of a long log in %s, redacted", async (encoding) => {
  const { repo, home, review } = await project(json(critique("APPROVE")));
  const key = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const log = `\uFEFFbooted\r\n${"请求 served\r\n".repeat(12_000)}崩溃 at src/a.js:1 ${key}\r\n`;
  repo.write({ "src/a.js": "boom()" });
  writeFileSync(join(repo.dir, "app.log"), Buffer.from(log, encoding));
  const { id } = await review({ topic: "why the crash in app.log?" });
  const bundle = readArtifact(home, id, "context-bundle.md");
  expect(bundle).toMatch(
    /booted.*follows\.\]\n请求 served\n.*崩溃 at src\/a\.js:1 \[REDACTED.*File: src\/a\.js/s,
  );
  expect(bundle).not.toContain(key);
});

it("refuses a bad call before any agent is paid", async () => {
  const { repo, agents, review } = await project("");
  repo.write({ ".env": "A=1", file: "" });
  await expect(review({ files: ["gone.log"] })).rejects.toThrow("no such file");
  await expect(review({ files: [".env"] })).rejects.toThrow("file of secrets");
  await expect(review({ output_dir: "file/out" })).rejects.toThrow("is not a folder");
  await expect(review({ topic: " " })).rejects.toThrow("Say what to review");
  await expect(review({ rounds: 11 })).rejects.toThrow("from 1 to 10");
  expect(agents.calls()).toEqual([]);
});

it("asks for an unclear topic's type, or says that it took the default", async () => {
  const { home, review } = await project(json(critique("APPROVE")));
  const { id, question } = await review({ topic: "onboarding" });
  expect(question.choices).toHaveLength(5);
  await expect(review()).rejects.toThrow(TopicOpen);
  answerRun(home, id, { choice: "architecture-design" });
  expect((await waitForRun(home, id)).result.artifact).toBe("plan.md");
  const { result } = await review({ topic: "onboarding", unattended: true });
  expect(result).toMatchObject({ artifact: "memo.md", notices: [expect.stringContaining("unclear")] });
});

it.each([
  ["retry", { status: "approved", consensus: true }],
  ["by-hand", { status: "by-hand", consensus: false, artifact: "decision.md" }],
  ["abandon", { status: "abandoned", consensus: false, artifact: null }],
])("takes prose for a failure, and then %s", async (choice, expected) => {
  const { home, review } = await project([...Array(3).fill("APPROVE. LGTM!"), ...json(critique("APPROVE"))]);
  const { id, status, question } = await review();
  expect([status, question.text]).toEqual(["waiting", expect.stringContaining("no JSON object")]);
  answerRun(home, id, { choice });
  expect((await waitForRun(home, id)).result).toMatchObject(expected);
  expect(openReview(home)).toBeUndefined();
});

it("ends in the middle of a round with no agent, and goes on from there later", async () => {
  const { repo, home, agents, review } = await project(json(OBJECTION), { exit: 1 });
  const { id } = await review();
  const before = agents.calls().length;
  await cancelRun(home, id);
  const { result } = await endReview(home, id, "out");
  expect(result).toMatchObject({ status: "ended", consensus: false, consensus_items: [] });
  expect(repo.read("out/decision.md")).toMatch(/no consensus.*locking: the author has not answered/s);
  expect(agents.calls()).toHaveLength(before);

  const alone = scriptAgents(repo.sandbox, {
    claude: { answer: json(ANSWER), review: json(APPROVAL) },
    codex: {},
    gemini: {},
  });
  continueReview(home, id, { words: "It must run offline." });
  expect((await waitForRun(home, id)).result).toMatchObject({
    consensus: true,
    rounds: 2,
    single_agent: true,
  });
  expect(alone.calls("review").at(-1).prompt).toMatch(/Redis vs Postgres.*I rebut it.*It must run offline/s);
});

/** An agent that keeps conversations and reports tokens, as the agent CLIs do. */
function withConversations(requests, lost = new Set()) {
  const call = async (request) => {
    const { step, resume } = request;
    requests.push(request);
    if (lost.has(resume)) throw new AgentError("lost-conversation", "It is gone.");
    const text = JSON.stringify(step === "review" ? OBJECTION : ANSWER);
    return { text, conversation: resume ?? `${step}-${requests.length}`, usage: { input: 100, output: 0 } };
  };
  return async () => ({
    ...reviewKind,
    execute(run, input) {
      run.roster.agents = ["claude", "codex"].map((name) => ({ name, call }));
      return reviewKind.execute(run, input);
    },
  });
}

it("resumes each part's conversation, and rebuilds one that is lost or reset", async () => {
  const [requests, lost] = [[], new Set()];
  const { repo, home, review } = await project("", "", withConversations(requests, lost));
  repo.write({ "notes.txt": "first draft" });
  const { id } = await review({ files: ["notes.txt"], output_dir: "../out" });
  const again = async () => {
    const from = requests.length;
    continueReview(home, id);
    await waitForRun(home, id);
    return requests
      .slice(from)
      .map(({ resume, prompt }) => [resume, /\w+ draft/.exec(prompt)?.[0], prompt.includes("I rebut it")]);
  };
  expect(await again()).toEqual([
    ["review-1", undefined, true],
    ["answer-2", undefined, true],
  ]);
  lost.add("review-1");
  expect((await again())[1]).toEqual([undefined, "first draft", true]);
  repo.write({ "notes.txt": "second draft" });
  expect((await again())[0]).toEqual(["review-6", "second draft", true]);
  resetReview(home, id);
  const { result } = await waitForRun(home, id);
  expect([result.status, result.rounds, result.copied_to]).toEqual([
    "max-rounds",
    4,
    join(repo.sandbox.dir, "out/decision.md"),
  ]);
  expect(await again()).toEqual(Array(2).fill([undefined, "second draft", true]));
});

it("has no result when its budget is spent, and can be reset, continued and ended", async () => {
  const requests = [];
  const { home, review } = await project("", "", withConversations(requests));
  const { id, status, result } = await review({ deep: true }, { tokens: 50 });
  expect([status, result]).toEqual(["out-of-budget", undefined]);
  resetReview(home, id);
  expect([(await waitForRun(home, id)).status, requests.length]).toEqual(["waiting", 1]);
  continueReview(home, id);
  expect((await waitForRun(home, id)).status).toBe("out-of-budget");
  expect((await endReview(home, id)).result).toMatchObject({
    consensus: false,
    consensus_items: [{ id: "P1" }],
  });
  expect(requests.map(({ step }) => step)).toEqual(["review", "answer"]);
});
