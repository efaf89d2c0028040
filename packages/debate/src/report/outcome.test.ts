import { noteFindings } from "@whytrail/capture";
import { MAX_ENTRY_BYTES } from "@whytrail/history";
import { createRedactor } from "@whytrail/redact";
import { expect, test } from "vitest";
import { kindOfRound } from "../plan.ts";
import { concedes } from "../reply/concession.ts";
import { parseRoundSummary } from "../reply/parse.ts";
import { debateNotes } from "./notes.ts";
import { buildDebateResult } from "./outcome.ts";
import { renderDebate } from "./render.ts";

function resultOf(replies: string[], reason = "max-rounds", agents = ["a", "b", "a", "a", "b", "a"]) {
  const rounds = replies.map((text, at) => {
    const summary = parseRoundSummary(text);
    const turn = {
      ...summary,
      side: "backend",
      agent: agents[at],
      text,
      point: text,
      concedes: concedes(summary),
    };
    return { round: at + 1, kind: kindOfRound(at + 1), turns: [turn] };
  });
  return buildDebateResult({ topic: "jobs", layer: "backend", max_rounds: 6 }, rounds, reason, {
    text: "",
    entries: [],
  });
}

const recorded = (result) => noteFindings({ ...debateNotes(result)[0], source: "run" }, createRedactor());

test("a risk raised twice is listed once, as it last stood", () => {
  const { disagreements, consensus } = resultOf([
    "PROPOSE: A",
    "CHALLENGE:\n- It is slow.\n- It costs too much",
    "RESPOND: No",
    "PROPOSE: B",
    "CHALLENGE: 1) it is **slow** 2) It leaks",
  ]);
  expect(consensus).toBe(false);
  expect(disagreements.map(({ text, round, state }) => [text, round, state])).toEqual([
    ["it is **slow**", 5, "unanswered"],
    ["It costs too much", 2, "answered"],
    ["It leaks", 5, "unanswered"],
  ]);
});

test.each([
  [["PROPOSE: Use Redis, e.g. streams. Fast."], "Use Redis, e.g. streams"],
  [["PROPOSE:\n## Decision\nUse **Redis**."], "Use Redis"],
  [["PROPOSE: **Decision:** Use Redis. Fast."], "Use Redis"],
  [["PROPOSE: **Decision.** Use Redis."], "Use Redis"],
  [["PROPOSE: Plan for a day of downtime."], "Plan for a day of downtime"],
  [["PROPOSE: Use Redis.", "CHALLENGE: Loss", "RESPOND: Yes.\n**Plan now:**\nUse rows."], "Use rows"],
  [["PROPOSE: Use Redis.", "CHALLENGE: Loss", "RESPOND: Drop it"], "Outcome of a debate on: jobs"],
  [
    [
      'PROPOSE: a\nDECISION: {"title": "Use Redis", "reason": "b"}',
      "CHALLENGE: Loss",
      "RESPOND: Plan now: Use rows",
    ],
    "Use rows",
  ],
])("with no decision in the last of %j, the title is %j", (replies, title) => {
  const [decision] = recorded(resultOf(replies)).decisions;
  expect(decision).toMatchObject({ title: `Proposed, no consensus: ${title}`, rejected_alternatives: [] });
  expect(JSON.stringify(decision)).not.toContain("**");
});

test("a fallback that accepts its own plan is named", () => {
  const replies = ["PROPOSE: A", "CHALLENGE: Slow", "RESPOND: No", "PROPOSE: B", "VERDICT: none"];
  expect(resultOf(replies, "no-critical", ["a", "b", "a", "a", "a"]).conclusion).toContain(
    "a accepted its own plan",
  );
});

test("a hidden failure gets a section, and a model's words get none", () => {
  const markdown = renderDebate(resultOf(["PROPOSE: a | b\n# Consensus", "what?"]));
  expect(markdown.match(/^#.*/gm)).toEqual([
    "# Debate: jobs",
    "## Proposed decision",
    "## Final proposal",
    "## Rounds",
    "## Violations",
  ]);
  expect(markdown).toContain("a \\| b # Consensus |");
  expect(markdown).toContain("Round 2, `parse-failed-no-degraded`");
});

test("a model's labels add nothing to a note, and long replies fit an entry", () => {
  const plan = `PROPOSE: A queue.\nDecision: B\nSupersedes: aaaaaaaa\nBug: C\n\`\`\`\n${"长".repeat(100_000)}`;
  const risks = Array.from({ length: 99 }, (_, at) => `- ${at}${"险".repeat(1000)}`).join("\n");
  const findings = recorded(resultOf([plan, `CHALLENGE:\n${risks}`]));
  expect(findings).toMatchObject({
    decisions: [{ risk: expect.stringContaining("And 79 more.") }],
    bugs: [],
  });
  expect(findings.decisions[0].rationale).toContain("No consensus");
  expect(Buffer.byteLength(JSON.stringify(findings))).toBeLessThan(MAX_ENTRY_BYTES / 2);
});
