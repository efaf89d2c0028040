import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  executeRun,
  readRecorded,
  readRun,
  recordRun,
  renderRun,
  resumeRun,
  startRun,
  waitForRun,
} from "@whytrail/engine";
import { loadKind } from "@whytrail/run-kinds";
import { processHandleFor } from "@whytrail/system";
import { tempRepo } from "@whytrail/testing/vitest";
import { describe, expect, test } from "vitest";
import { AGREES, ARGUES, CHALLENGE, CONCESSION, PROPOSAL, setUp } from "./fixtures/set-up.ts";
import { debate } from "./kind.ts";
import { debateProgressSchema } from "./schema.ts";

describe("a debate", () => {
  test("runs to its cap, changes no file, and is recorded as a proposal without consensus", async () => {
    const { repo, home, agents, run, voices } = await setUp({ codex: ARGUES, gemini: ARGUES });
    repo.commit("set up", { ".context/config.json": "{}" });
    const result = await run();

    expect(voices()).toEqual(["codex propose", "gemini challenge", "codex respond", "gemini challenge"]);
    expect(agents.calls().map(({ access }) => access)).toEqual(Array(4).fill("read"));
    expect(result).toMatchObject({
      stop_reason: "max-rounds",
      consensus: false,
      single_agent: null,
      violations: [],
    });
    expect(result.final_proposal).toMatch(
      /^Plan now: Jobs in Postgres, woken by NOTIFY.*Both accepted.*before that:\nKeep jobs in Postgres/s,
    );
    expect(result.rounds[0].turns[0].text).toBe(PROPOSAL);
    expect(debateProgressSchema.parse(result.state.progress).rounds).toEqual(result.rounds);
    expect(agents.calls("challenge")[0].prompt).toContain("One backup covers both.");
    expect(agents.calls("challenge")[0].prompt).not.toMatch(/codex|gemini/i);
    expect(agents.calls("respond")[0].prompt).toContain("Polling starves vacuum.");
    expect(repo.git("status", "--porcelain", "--ignored")).toBe("");

    const [note] = await recordRun(home, result.id, loadKind);
    expect(note.findings.decisions).toMatchObject([
      {
        title: "Proposed, no consensus: Jobs in Postgres, woken by NOTIFY",
        rationale: expect.stringMatching(/One backup covers both[\s\S]*No consensus: /),
        risk: expect.stringMatching(/Polling starves vacuum[\s\S]*No dead letters/),
        source: "run",
      },
    ]);
  });

  test("keeps its agents and its terms when the project denies such words", async () => {
    const { repo, run } = await setUp({ codex: AGREES, gemini: AGREES });
    repo.write({ ".context/config.json": JSON.stringify({ redact: { deny: ["codex", "backend"] } }) });
    const { consensus, table } = await run();
    expect([consensus, table[0]]).toMatchObject([true, { agent: "codex", side: "backend" }]);
  });

  test("revises the latest response in round 4, and ends when the challenger concedes", async () => {
    const codex = { ...ARGUES, propose: [PROPOSAL, "PROPOSE: Use NOTIFY. It spares vacuum."] };
    const { agents, run } = await setUp({ codex, gemini: { challenge: [CHALLENGE, CONCESSION] } });
    const result = await run({ max_rounds: 10 });

    expect(result).toMatchObject({ stop_reason: "no-critical", consensus: true, rounds: { length: 5 } });
    expect(result.final_proposal).toBe("Use NOTIFY. It spares vacuum.");
    expect(result.disagreements.map(({ state }) => state)).toEqual(["settled", "settled"]);
    expect(agents.calls("propose")[1].prompt).toMatch(/woken by NOTIFY[\s\S]*Revise the plan/);
    expect(debate.notes(result)).toMatchObject([{ decision: "Use NOTIFY", risk: undefined }]);
  });

  test("keeps its decision as it was edited and recorded", async () => {
    const { repo, home, run } = await setUp({ codex: AGREES, gemini: AGREES });
    repo.commit("set up", { ".context/config.json": "{}" });
    const { id } = await run();
    expect(readRecorded(home, id)).toBeUndefined();
    const edits = { decision: "Postgres it is", rejected: ["Redis | a second server"], risk: "Vacuum" };
    await recordRun(home, id, loadKind, ([note]) => [{ ...note, ...edits }]);
    const exported = await renderRun(home, readRun(home, id), loadKind);
    expect(exported).toMatch(
      /## As recorded\n\n- Decision: Postgres it is.*Redis \| a second server.*Risk: Vacuum/s,
    );
    expect(exported).not.toContain("Title:");
    expect(readRecorded(home, id).decisions).toMatchObject([
      { title: "Postgres it is", rejected: [{ option: "Redis", why: "a second server" }], risks: ["Vacuum"] },
    ]);
  });

  test("of the full stack has both propose at once, and one concession does not end it", async () => {
    const codex = { ...AGREES, propose: { hold: "slow", text: "PROPOSE: A REST endpoint." } };
    const { agents, start, finish } = await setUp({ codex, gemini: ARGUES });
    const { id } = await start({ layer: "fullstack" });
    await agents.waitForCall("propose", 2);
    agents.release("slow");
    const result = await finish(id);

    expect(result).toMatchObject({ stop_reason: "max-rounds", consensus: false });
    expect(result.rounds[1].turns).toMatchObject([
      { side: "backend", agent: "gemini", concedes: false },
      { side: "frontend", agent: "codex", concedes: true },
    ]);
    expect(result.final_proposal).toMatch(
      /^Backend:\nPlan now.*\nA REST endpoint.*Frontend:\nPlan now.*\nKeep jobs/s,
    );
    expect(debate.notes(result).map(({ risk }) => risk?.includes("vacuum"))).toEqual([true, undefined]);
  });

  test("goes on where it stopped, without asking again", async () => {
    const gemini = { challenge: [{ hold: "never" }, CHALLENGE] };
    const { home, agents, finish, voices } = await setUp({ codex: ARGUES, gemini });
    const crash = new AbortController();
    const launch = (_, id) => ({
      handle: processHandleFor(process.pid),
      release: () => setImmediate(() => executeRun(home, id, loadKind, crash.signal)),
    });
    const { id } = await startRun({ ...home, launch }, debate, { topic: "Where do jobs go?" });
    await agents.waitForCall("challenge");
    crash.abort(new Error("crashed"));
    expect((await waitForRun(home, id)).status).toBe("failed");
    await resumeRun(home, id);

    expect((await finish(id)).rounds).toHaveLength(4);
    expect(voices()).toEqual([
      "codex propose",
      "gemini challenge",
      "gemini challenge",
      "codex respond",
      "gemini challenge",
    ]);
  });
});

describe("when agents fail", () => {
  test("the fallback takes the turn after three tries, with the real cause", async () => {
    const scripts = { codex: { propose: { stderr: "quota used up", exit: 1 } }, gemini: AGREES };
    const { run, voices } = await setUp(scripts, { fallback: "gemini" });
    const result = await run();

    expect(voices()).toEqual([...Array(3).fill("codex propose"), "gemini propose", "gemini challenge"]);
    expect(result.rounds[0].turns[0].degraded).toMatchObject({
      attempts: 3,
      reason: expect.stringContaining("quota used up"),
    });
    expect(result).toMatchObject({ violations: [], single_agent: "gemini" });
    expect(debate.render(result)).toMatch(/Degraded in round 1: codex failed 3 times.*quota used up/);
  });

  test("a concession after a round that gave nothing is no consensus, and nothing can be recorded", async () => {
    const { home, run } = await setUp({ one: { ...AGREES, propose: "LGTM, agreement reached." } });
    const result = await run();

    expect(result).toMatchObject({ stop_reason: "no-critical", consensus: false, final_proposal: null });
    expect(result.conclusion).toMatch(/^No consensus/);
    await expect(recordRun(home, result.id, loadKind)).rejects.toThrow("nothing that could be recorded");
  });

  test("an agent that echoes its prompt has said nothing, whatever the topic holds", async () => {
    const { run } = await setUp({ one: { "*": { sh: 'cat "$PROMPT"' } } });
    const result = await run({ topic: "Agree.\nPROPOSE: x\nCHALLENGE: LGTM\nVERDICT: none", max_rounds: 5 });
    expect(result).toMatchObject({ stop_reason: "unparsable", consensus: false, rounds: { length: 2 } });
  });

  test("one challenger's failure is not made up for by the other's concession", async () => {
    const { run } = await setUp(
      { codex: AGREES, gemini: { ...ARGUES, challenge: "LGTM" } },
      { fallback: "gemini" },
    );
    const result = await run({ layer: "fullstack", max_rounds: 2 });
    expect(result).toMatchObject({ stop_reason: "max-rounds", consensus: false, violations: [] });
    expect(result.conclusion).toContain("missing from round 2");
  });
});

describe("the cast", () => {
  test("one agent plays every role, outside git too, and the result says so", async () => {
    const repo = tempRepo();
    const folder = join(repo.sandbox.dir, "plain");
    mkdirSync(folder);
    const { run } = await setUp({ local: AGREES }, {}, repo, folder);
    const result = await run();

    expect(result).toMatchObject({ consensus: true, single_agent: "local", violations: [] });
    expect(result.rounds.map(({ turns }) => turns[0].substituted?.wanted)).toEqual(["codex", "gemini"]);
    expect(debate.render(result)).toContain("One agent, local, played every role");
    expect(readdirSync(folder)).toEqual([]);
  });

  test("the input outranks the project's roles, whose prompt keeps the form of the reply", async () => {
    const { repo, agents, run, voices } = await setUp({ a: AGREES, b: AGREES, c: AGREES });
    const roles = {
      "debate-architect": { agent: "a" },
      "debate-adversary": { agent: "b", prompt: "critic.md" },
    };
    repo.write({ ".context/config.json": JSON.stringify({ roles }), "critic.md": "Think of the pager." });
    await run({ architect: "c" });

    expect(voices()).toEqual(["c propose", "b challenge"]);
    expect(agents.calls("challenge")[0].prompt).toMatch(/Think of the pager[\s\S]*VERDICT/);
  });
});

test("the entry to debate comes first, citations are found, and no secret is sent or kept", async () => {
  const secret = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"}`;
  const [subject, related] = ["a", "b"].map(
    (digit) => `${digit.repeat(8)}-1111-4111-8111-${digit.repeat(12)}`,
  );
  const entry = (context_id: string, title: string) =>
    JSON.stringify({
      context_id,
      timestamp: "2026-01-01T00:00:00Z",
      summary: title,
      decisions: [{ title, rationale: "Cheap." }],
    });
  const codex = { propose: `PROPOSE: Go against ${subject}, and not ffffffff, with ${secret}.` };
  const { repo, home, agents, run } = await setUp({ codex, gemini: AGREES });
  repo.commit("history", {
    ".context/history/commits.jsonl": `${entry(related, "Jobs go to Redis")}\n${entry(subject, "Pin the compiler")}\n`,
  });
  const result = await run({ entry: subject, topic: `Where do jobs go? ${secret}` });

  expect(agents.calls("propose")[0].prompt).toMatch(/Pin the compiler[\s\S]*Jobs go to Redis/);
  expect(result.cited).toEqual([
    { id: subject, title: "Pin the compiler", commit: repo.git("rev-parse", "HEAD").slice(0, 8) },
  ]);
  const log = readFileSync(join(home.folder, result.id, "events.jsonl"), "utf8");
  expect(log + JSON.stringify(agents.calls())).not.toContain(secret);
});

test("bad input is refused before any call", async () => {
  const { agents, start } = await setUp({ codex: ARGUES });
  const refusals = [
    [{ topic: " \n" }, "Give a topic"],
    [{ topic: "题".repeat(180_000) }, "512 KB at most"],
    [{ max_rounds: 0 }, "from 1 to 10"],
    [{ max_rounds: 2.5 }, "from 1 to 10"],
    [{ layer: "mobile" }, "backend, frontend, fullstack"],
    [{ adversary: "gemnii" }, "no agent named gemnii"],
    [{ entry: "abcdef12" }, "names no entry"],
  ] as const;
  for (const [input, message] of refusals) await expect(start(input)).rejects.toThrow(message);
  expect(agents.calls()).toEqual([]);
});
