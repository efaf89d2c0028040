import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { critique, defence, point } from "./fixtures/replies.ts";
import { filesNamedIn, optionsIn, outlineFiles } from "./material/sources.ts";
import { afterCritique, afterDefence, afterMessage, newReview } from "./moves.ts";
import { reviewOpenness } from "./openness.ts";
import { CRITIQUE, DEFENCE } from "./replies.ts";
import { reviewNotes } from "./report/decisions.ts";
import { artifactText } from "./report/documents.ts";
import { buildReviewResult } from "./report/result.ts";
import { inferType, roundsFor } from "./topic.ts";

const usage = { calls: 1, input_tokens: 0, output_tokens: 0, cost_usd: null };
const facts = (agent) => ({ agent, attempts: 1, usage, duration_ms: 0 });
const take = (review, reply) =>
  "verdict" in reply ? afterCritique(review, reply, facts("a")) : afterDefence(review, reply, facts("b"));
const play = (rounds, ...replies) => replies.reduce(take, newReview({ topic: "A vs B", rounds }));
const result = (review) =>
  buildReviewResult(review, review.outcome, { home: { folder: "runs" }, id: "review-00000000" });
const changes = (...rest) => critique("REQUEST_CHANGES", ...rest);
const approve = (...rest) => critique("APPROVE", ...rest);

it.each([
  ["review my changes", "code-implementation"],
  ["is src/queue.ts safe?", "code-implementation"],
  ["帮我审查代码", "code-implementation"],
  ["Design the billing service", "architecture-design"],
  ["深入讨论订单系统的架构", "architecture-design"],
  ["why does the export crash?", "bug-analysis"],
  ["TypeError in queue.ts", "bug-analysis"],
  ["登录接口报错", "bug-analysis"],
  ["Redis or Postgres for jobs?", "technical-decision"],
  ["用 Redis 还是 Postgres", "technical-decision"],
  ["brainstorm names", "open-discussion"],
  ["聊聊团队的节奏", "open-discussion"],
  ["the onboarding", undefined],
  ["a design bug", undefined],
  ["深入讨论一下", undefined],
])("takes %s as %s", (topic, type) => expect(inferType(topic)).toBe(type));

it.each([
  ["battle: tabs or spaces", 5],
  ["a Deep Review of auth", 5],
  ["深入讨论缓存", 5],
  ["多轮评审", 5],
  ["a battle-tested queue", 1],
  ["no need for a deep review", 1],
  ["不用深入讨论", 1],
  ["deep copy of state", 1],
])("gives %s %i rounds", (topic, rounds) => {
  expect(roundsFor({ topic })).toBe(rounds);
  expect(roundsFor({ topic, rounds: 2 })).toBe(2);
});

describe("the outcome", () => {
  const [must, hint] = [[point("locking")], [point("naming", "suggestion")]];
  const [accept, rebut, defer] = ["accept", "rebut", "defer"].map((P1) => defence({ P1 }));
  const [agree, insist] = [{ P1: "agree" }, { P1: "insist" }];

  it.each([
    ["a plain approval", 1, [approve()], "approved", true],
    ["an accepted point, then approval", 5, [changes(must), accept, approve()], "approved", true],
    ["an accepted rebuttal", 5, [changes(must), rebut, approve([], agree)], "approved", true],
    ["the cap, with everything accepted", 1, [changes(must), accept], "max-rounds", false],
    ["APPROVE beside a must-fix", 1, [approve(must), accept], "max-rounds", false],
    [
      "APPROVE over a rebuttal with no ruling",
      2,
      [changes(must), rebut, approve(), defence()],
      "max-rounds",
      false,
    ],
    [
      "APPROVE over a deferral with no ruling",
      2,
      [changes(must), defer, approve(), defence()],
      "max-rounds",
      false,
    ],
    ["APPROVE while insisting", 2, [changes(must), accept, approve([], insist), accept], "max-rounds", false],
    [
      "agreeing with silence",
      2,
      [changes(must), defence(), approve([], agree), defence()],
      "max-rounds",
      false,
    ],
    ["an unanswered suggestion", 1, [approve(hint), defence()], "approved", false],
    ["a rebuttal after the approval", 5, [approve(hint), rebut], "approved", false],
    [
      "two quiet rounds",
      5,
      [changes(hint), rebut, changes(hint), rebut, changes(), defence()],
      "converged",
      false,
    ],
  ])("of %s", (_, rounds, replies, status, consensus) => {
    expect(result(play(rounds, ...replies))).toMatchObject({ status, consensus });
  });

  it("is changes agreed, with the next step, when the rounds end on the author accepting everything", () => {
    const agreed = play(1, changes(must), accept);
    const ofCode = result({ ...agreed, type: "code-implementation" });
    expect(ofCode).toMatchObject({ headline: "changes agreed", consensus: false, changes_due: ["P1"] });
    expect(artifactText(ofCode)).toMatch(
      /not yet approved.*P1 must still be fixed.*Make the changes, then continue/s,
    );
    expect(artifactText(ofCode)).not.toMatch(/no consensus/i);
    expect(result(agreed).conclusion).toMatch(
      /^Changes agreed: the reviewer has not seen them yet\. Continue/,
    );
    expect(result(play(1, changes([...must, ...hint]), accept)).headline).toBe("max-rounds");
    expect(result(play(1, changes(), defence())).headline).toBe("max-rounds");
  });

  it("is not reached in quiet rounds while a must-fix is open", () => {
    const quiet = [changes([], insist), rebut];
    expect(play(5, changes(must), rebut, ...quiet, ...quiet)).toMatchObject({
      outcome: null,
      next: "reviewer",
    });
  });

  it("waits for the reviewer to hear the user, though it had approved", () => {
    const told = afterMessage(play(1, approve(hint)), { action: "continue", words: "It must run offline." });
    expect(take(told, accept)).toMatchObject({ outcome: null, next: "reviewer", max_rounds: 2 });
  });

  it("calls approved only a text that the reviewer had read", () => {
    const late = { ...accept, position: "Drop the table." };
    expect(artifactText(result(play(1, approve(hint), late)))).toContain(
      "has not seen.\n\n> Drop the table.",
    );
    const second = { ...defence({ P2: "accept" }), position: "Drop the table." };
    const text = artifactText(result(play(2, changes(must), accept, approve(hint), second)));
    expect(text).toContain("round 2, which the reviewer has not seen.\n\n> Drop the table.");
    expect(artifactText(result(play(2, changes(must), accept, approve())))).toContain(
      "round 1, which the reviewer approved.\n\n> Use one table",
    );
  });

  it("is recorded as a decision only so far as it was agreed", () => {
    expect(reviewNotes(result(play(1, changes(must), rebut)))).toEqual([]);
    expect(reviewNotes(result(play(1, changes(must), accept)))).toMatchObject([
      { decision: "One table will do.", risk: "The reviewer has not approved this." },
    ]);
    expect(reviewNotes(result(play(2, changes(must), rebut, approve([], agree))))).toMatchObject([
      { decision: "Keep jobs in Postgres.", rejected: [], risk: undefined },
    ]);
    expect(reviewNotes(result(play(2, changes(must), { ...accept, decisions: [] }, approve())))).toEqual([]);
  });

  it("is a consensus only after APPROVE with every point answered, whatever is said", () => {
    const byId = (...values) => fc.dictionary(fc.constantFrom("P1", "P2", "P3"), fc.constantFrom(...values));
    const points = fc.array(fc.constantFrom(...must, ...hint, point("why", "question")), { maxLength: 2 });
    const round = fc.tuple(
      fc.constantFrom(approve, changes),
      points,
      byId("agree", "insist"),
      byId("accept", "rebut", "defer"),
    );
    const holds = (rounds) => {
      let review = play(rounds.length);
      for (const [verdict, made, rulings, stances] of rounds) {
        if (review.next === "reviewer") review = take(review, verdict(made, rulings));
        if (review.next === "author") review = take(review, defence(stances));
      }
      expect(review.next).toBe("artifact");
      if (!result(review).consensus) return;
      const [verdict, made] = rounds[review.rounds.length - 1];
      expect([verdict, made.includes(must[0])]).toEqual([approve, false]);
      for (const { id } of review.rounds.flatMap(({ reviewer }) => reviewer.points)) {
        const answered = review.rounds.findLast(({ author }) => author?.answers.some((one) => one.id === id));
        const { stance } = answered.author.answers.find((one) => one.id === id);
        const later = review.rounds.slice(answered.number).flatMap(({ reviewer }) => reviewer.rulings);
        expect(later.findLast((one) => one.id === id)?.ruling ?? stance).toMatch(/^(agree|accept)$/);
      }
    };
    fc.assert(fc.property(fc.array(round, { minLength: 1, maxLength: 4 }), holds), { seed: 5, numRuns: 400 });
  });
});

it("refuses a reply that answers a point twice, or rebuts with no reason", () => {
  expect(DEFENCE.read({ json: defence({ P1: "accept", 1: "rebut" }) })).toEqual({
    ok: false,
    reason: "it answers P1 twice",
  });
  const bare = { ...defence(), answers: [{ id: "p1", stance: "rebut", reason: " " }] };
  expect(DEFENCE.read({ json: bare })).toEqual({ ok: false, reason: "it gives no reason to rebut P1" });
  expect(CRITIQUE.read({ json: { verdict: "APPROVE", summary: "Fine." } })).toHaveProperty("reason");
});

it("sets a topic aside after 120 idle minutes", () => {
  const after = (minutes, status) =>
    reviewOpenness({ status, updated_at: new Date(0).toISOString() }, minutes * 60_000);
  expect([
    after(119, "waiting"),
    after(120, "out-of-budget"),
    after(500, "running"),
    after(1, "finished"),
  ]).toEqual(["open", "set-aside", "open", "closed"]);
});

it("finds files, options and an outline", () => {
  const files = ["src/a.ts", "src/b.ts", "src/index.ts", "lib/index.ts"];
  expect(filesNamedIn("at f (C:\\app\\src\\b.ts:3:1) index.ts, and a.ts.", files)).toEqual([
    "src/b.ts",
    "src/a.ts",
  ]);
  expect(optionsIn("Redis vs. Postgres or SQS?")).toEqual(["Redis", "Postgres", "SQS"]);
  expect(optionsIn("选哪个\n1. Redis\n2. Postgres")).toEqual(["Redis", "Postgres"]);
  expect(outlineFiles(Array.from({ length: 300 }, (_, at) => `src/f${at}.ts`))).toBe("src/ (300)");
});

it("reads a reply as models spell it, and guesses no verdict", () => {
  const points = [{ ...point("locking"), severity: "Must fix", location: null }];
  const read = (verdict) => CRITIQUE.read({ json: { ...changes(), points, rulings: null, verdict } });
  expect(read("Request changes").value).toEqual(changes([point("locking")]));
  for (const verdict of [null, "not approve", "APPROVE?"]) expect(read(verdict)).toHaveProperty("reason");
  const answers = [{ id: 1, stance: "Accept", reason: "" }];
  expect(DEFENCE.read({ json: { answers, conclusion: "" } }).value.answers).toMatchObject([
    { id: "1", stance: "accept" },
  ]);
});
