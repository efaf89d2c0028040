import { readFileSync } from "node:fs";
import { join } from "node:path";
import { addNote, listNotes } from "@whytrail/capture";
import {
  cancelRun,
  chooseAgentPair,
  readRun,
  recordRun,
  renderRun,
  resumeRun,
  waitForRun,
} from "@whytrail/engine";
import { loadKind } from "@whytrail/run-kinds";
import { findEntries } from "@whytrail/search";
import { describe, expect, test } from "vitest";
import { continueDebate } from "./control.ts";
import { AGREES, ARGUES, CHALLENGE, CONCESSION, PROPOSAL, setUp } from "./fixtures/set-up.ts";
import { debate } from "./kind.ts";
import { debateHeadline } from "./report/headline.ts";

const DEAD = { stderr: "401 bad key", exit: 1 };
const PERSUADED = { challenge: [CHALLENGE, CONCESSION] };
const none = (challenge: string) => `STATUS: ok\nCHALLENGE: ${challenge}\nVERDICT: none`;
const deciding = (reply: string, decision: object) => `${reply}\nDECISION: ${JSON.stringify(decision)}`;

describe("a concession", () => {
  test.each(["I could not evaluate the plan.", "Every customer is emailed twice. Do not build this."])(
    "beside %j is asked for once more, and is none",
    async (said) => {
      const { run, agents } = await setUp({ codex: ARGUES, gemini: { challenge: none(said) } });
      const result = await run({ max_rounds: 2 });
      expect(result).toMatchObject({ consensus: false, disagreements: [{ text: said }], violations: [] });
      expect(result.conclusion).toContain("no clear verdict");
      expect(agents.calls("challenge").map(({ prompt }) => prompt.includes(said))).toEqual([false, true]);
    },
  );

  test("with two reassuring bullets is restated, and is no failed try", async () => {
    const first = none("No critical risks.\n- The migration is reversible\n- One backup holds both");
    const { run } = await setUp({ codex: ARGUES, gemini: { challenge: [first, CONCESSION] } });
    const result = await run();
    expect([debateHeadline(result), result.disagreements]).toEqual(["Consensus", []]);
    expect(result.rounds[1].turns[0]).toMatchObject({ first_reply: first, usage: { calls: 2 } });
  });

  test("does not follow from a restatement that never came", async () => {
    const { run } = await setUp({ one: { ...ARGUES, challenge: [none("It loses jobs."), DEAD] } });
    expect(await run({ max_rounds: 2 })).toMatchObject({ consensus: false, disagreements: { length: 1 } });
  });

  test("to an architect's error is no consensus, and the error is the cause", async () => {
    const propose = "STATUS: error\nPROPOSE: I could not read the repository.";
    const result = await (await setUp({ codex: { propose }, gemini: AGREES })).run();
    expect(result).toMatchObject({ consensus: false, final_proposal: null, decisions: [] });
    expect(result.rounds[0].turns[0].error).toContain("error: I could not read the repository.");
  });

  test("by a stand-in for a dead adversary is marked", async () => {
    const result = await (await setUp({ codex: AGREES, gemini: { challenge: DEAD } })).run();
    expect(debateHeadline(result)).toBe("Conceded by a stand-in");
    expect(result.conclusion).toContain("codex conceded as a stand-in for gemini.");
  });
});

test.each([
  ["a b", [], "a b"],
  ["claude codex", [], "codex claude"],
  ["gemini local", [], "local gemini"],
  ["claude codex gemini", [], "codex gemini"],
  ["codex gemini", ["gemini"], "gemini codex"],
  ["codex gemini", [undefined, "codex"], "gemini codex"],
  ["a b", ["codex"], "codex b"],
  ["a b", ["a", "a"], "a a"],
  ["a", [], "codex gemini"],
])("of the agents %s, with %j chosen, the pair is %s", (names, chosen, pair) => {
  const agents = names.split(" ").map((name) => ({ name }));
  expect(chooseAgentPair({ agents, fallback: agents[0] }, chosen, ["codex", "gemini"]).join(" ")).toBe(pair);
});

describe("the closing ruling", () => {
  test("lets a default debate of any two agents agree, and what was dropped is found", async () => {
    const propose = deciding("PROPOSE: Use memcached.", { title: "Use memcached", reason: "Fast." });
    const respond = deciding("RESPOND: Accepted.", {
      title: "Keep sessions in **Postgres**",
      reason: "They survive a restart.",
      rejected: [{ option: "memcached", why: "A restart logs everyone out." }],
      tradeoffs: ["A query a request"],
      risks: ["The table grows"],
    });
    const { repo, home, agents, run, voices } = await setUp({ a: { propose, respond }, b: PERSUADED });
    repo.commit("set up", { ".context/config.json": "{}" });
    const result = await run();

    expect(voices()).toEqual(["a propose", "b challenge", "a respond", "b challenge"]);
    expect(agents.calls("challenge")[1].prompt).toMatch(/They survive a restart[\s\S]*closing ruling/);
    expect([debateHeadline(result), result.rounds[3]]).toMatchObject([
      "Consensus",
      { round: 3, closing: true },
    ]);
    const [{ findings }] = await recordRun(home, result.id, loadKind);
    expect(findings.decisions).toMatchObject([
      { title: "Keep sessions in Postgres", tradeoffs: ["A query a request"], risk: "The table grows" },
    ]);
    const entry = {
      context_id: crypto.randomUUID(),
      timestamp: "2026-01-01T00:00:00Z",
      summary: "s",
      ...findings,
    };
    repo.commit("archive", { ".context/history/commits.jsonl": `${JSON.stringify(entry)}\n` });
    const { entries } = await findEntries(repo.dir, { text: "why not memcached" });
    expect(entries).toMatchObject([{ decisions: [{ rejected_alternatives: [{ option: "memcached" }] }] }]);
  });

  test("comes before like lengths end a debate", async () => {
    const respond = "RESPOND: ".padEnd(CHALLENGE.length, "y");
    const { run } = await setUp({ codex: { ...ARGUES, respond }, gemini: PERSUADED });
    expect(await run({ max_rounds: 9 })).toMatchObject({ consensus: true, rounds: { length: 4 } });
  });

  test("that fails is no consensus", async () => {
    const { run } = await setUp({ one: { ...ARGUES, challenge: [CHALLENGE, DEAD] } });
    expect(await run()).toMatchObject({ consensus: false, stop_reason: "max-rounds" });
  });
});

test("a decision that cannot be read is asked for once more", async () => {
  const propose = [
    deciding(PROPOSAL, { title: "Rows" }),
    deciding(PROPOSAL, { title: "Rows", reason: "Few" }),
  ];
  const { run, agents } = await setUp({ one: { ...AGREES, propose } });
  expect((await run()).decisions).toMatchObject([{ title: "Rows", reason: "Few" }]);
  expect(agents.calls("propose")[1].prompt).toContain("does not fit the form at reason");
});

describe("going on", () => {
  test("a blocked agent ends the debate at once, and a remark takes it further", async () => {
    const codex = { propose: ["BLOCKED: Which jobs?", PROPOSAL] };
    const { home, agents, run, finish, voices } = await setUp({ codex, gemini: AGREES });
    const first = await run();
    expect([debateHeadline(first), first.violations, voices()]).toEqual(["Blocked", [], ["codex propose"]]);
    expect(first.conclusion).toContain("codex is blocked: Which jobs?");

    continueDebate(home, first.id, { words: "The mail jobs." });
    expect(await finish(first.id)).toMatchObject({ consensus: true, max_rounds: 4, rounds: { length: 3 } });
    expect(agents.calls().map(({ prompt }) => prompt.includes("The mail jobs."))).toEqual([
      false,
      true,
      true,
    ]);
  });

  test.each(["BLOCKED: No access.", "STATUS: error"])(
    "further rounds with %j leave the recorded decision",
    async (reply) => {
      const { repo, home, run, finish } = await setUp({
        one: { ...AGREES, propose: [PROPOSAL, reply] },
      });
      repo.write({ ".context/config.json": "{}" });
      const { id } = await run();
      await recordRun(home, id, loadKind);
      continueDebate(home, id, {});
      expect([(await finish(id)).consensus, await listNotes(home.repo)]).toMatchObject([
        false,
        { length: 1 },
      ]);
    },
  );

  test("a debate whose calls all failed is failed, and each Resume calls again", async () => {
    const propose = [...Array(8).fill(DEAD), PROPOSAL];
    const challenge = [...Array(8).fill(DEAD), CONCESSION];
    const { home, agents, start, finish } = await setUp({ one: { propose, challenge } });
    const { id } = await start();
    for (const calls of [8, 16]) {
      const error = expect.stringContaining("401 bad key");
      expect(await waitForRun(home, id)).toMatchObject({ status: "failed", error });
      expect(agents.calls()).toHaveLength(calls);
      expect(() => continueDebate(home, id, {})).toThrow("is failed");
      resumeRun(home, id);
    }
    expect(await finish(id)).toMatchObject({ consensus: true, rounds: { length: 2 } });
  });

  test.each([true, false])(
    "a debate of the first release is shown, recorded (ids logged: %s) and continued",
    async (hasIds) => {
      const { repo, home, finish, voices } = await setUp({ codex: AGREES, gemini: AGREES });
      const id = "debate-92e8d9d1";
      for (const name of ["events.jsonl", "state.json"]) {
        const stored = readFileSync(join(import.meta.dirname, "fixtures/v1", name), "utf8");
        repo.write({ [`.git/whytrail/runs/${id}/${name}`]: stored.replace("/project", repo.dir) });
      }
      repo.write({ ".context/config.json": "{}" });
      expect(await renderRun(home, readRun(home, id), loadKind)).toContain(
        "Title: keep sessions in Postgres",
      );
      expect((await recordRun(home, id, loadKind))[0].findings.decisions).toMatchObject([
        {
          title: "Proposed, no consensus: keep sessions in Postgres",
          risk: expect.stringContaining("restart"),
        },
      ]);

      const log = `.git/whytrail/runs/${id}/events.jsonl`;
      if (!hasIds) repo.write({ [log]: repo.read(log).replace(/,"note":"[^"]+"/, "") });
      const own = await addNote(home.repo, { decision: "Pin the compiler", source: "run" });

      continueDebate(home, id, {});
      const result = await finish(id);
      expect((await listNotes(home.repo)).map((note) => note.id)).toEqual([own.id]);
      expect(voices()).toEqual(["codex propose", "gemini challenge"]);
      expect(result.rounds.map(({ round }) => round)).toEqual([1, 2, 3, 4, 5]);
      expect(debate.notes(result)).toMatchObject([{ decision: "Keep jobs in Postgres", risk: undefined }]);
    },
  );
});

describe("a cancelled Continue", () => {
  const HELD = { hold: "never", text: PROPOSAL };
  const REVISED = "PROPOSE: Move jobs to Redis.";
  async function continued(script, { record = false, layer = "backend" } = {}) {
    const made = await setUp(script);
    made.repo.write({ ".context/config.json": "{}" });
    const first = await made.run({ layer });
    if (record) await recordRun(made.home, first.id, loadKind);
    continueDebate(made.home, first.id, { words: "It must run offline." });
    return { ...made, id: first.id, first };
  }
  const titles = async ({ repo }) =>
    (await listNotes(repo)).map(({ findings }) => findings.decisions[0].title);

  test("before any reply leaves the earlier result to record, and the remark to send", async () => {
    const { home, agents, id, first, finish } = await continued({
      one: { ...AGREES, propose: [PROPOSAL, HELD, PROPOSAL] },
    });
    await agents.waitForCall("propose", 2);
    const state = await cancelRun(home, id);
    expect(state).toMatchObject({ status: "finished", cut_short: true });
    expect(state.result).toEqual({ ...first.state.result, unheard: "It must run offline." });
    await recordRun(home, id, loadKind);
    expect(await titles(home)).toEqual(["Keep jobs in Postgres"]);

    continueDebate(home, id, { words: "And on Windows." });
    const { remarks, unheard, state: last } = await finish(id);
    expect([remarks, unheard, last.cut_short]).toEqual([
      [{ after: 2, text: "It must run offline.\n\nAnd on Windows." }],
      undefined,
      undefined,
    ]);
  });

  test("after an objection keeps the turns, and neither the consensus nor its note", async () => {
    const one = { propose: [PROPOSAL, REVISED], challenge: [CONCESSION, CHALLENGE], respond: HELD };
    const { home, agents, id } = await continued({ one }, { record: true });
    await agents.waitForCall("respond");
    expect((await cancelRun(home, id)).result).toMatchObject({
      consensus: false,
      stop_reason: "cancelled",
      rounds: { length: 4 },
      disagreements: [{ state: "unanswered" }, { state: "unanswered" }],
    });
    expect(await renderRun(home, readRun(home, id), loadKind)).not.toContain("As recorded");
    await recordRun(home, id, loadKind);
    expect(await titles(home)).toEqual(["Proposed, no consensus: Move jobs to Redis"]);
  });

  test("keeps the one side's turn that had come", async () => {
    const { home, id } = await continued(
      {
        codex: { ...AGREES, propose: [PROPOSAL, HELD] },
        gemini: { ...AGREES, propose: [PROPOSAL, REVISED] },
      },
      { layer: "fullstack" },
    );
    await expect.poll(() => readRun(home, id).progress.rounds.length, { timeout: 20_000 }).toBe(3);
    const { result } = await cancelRun(home, id);
    expect([result.consensus, result.final_proposal]).toEqual([false, expect.stringContaining("to Redis")]);
  });

  test("whose calls had all failed is still recorded, and the next one calls again", async () => {
    const dead = Array(4).fill(DEAD);
    const one = { propose: [PROPOSAL, ...dead, REVISED], challenge: [CONCESSION, ...dead, CONCESSION] };
    const { home, id, finish } = await continued({ one }, { record: true });
    expect((await waitForRun(home, id)).error).toContain("Cancel the run to go back");
    expect((await cancelRun(home, id)).result.consensus).toBe(true);
    await expect(recordRun(home, id, loadKind)).rejects.toThrow("has been recorded");
    expect(await titles(home)).toEqual(["Keep jobs in Postgres"]);
    continueDebate(home, id, {});
    expect(await finish(id)).toMatchObject({ consensus: true, final_proposal: "Move jobs to Redis." });
  });
});
