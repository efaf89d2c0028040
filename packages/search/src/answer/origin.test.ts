import { createRedactor } from "@whytrail/redact";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { findEntries } from "../entries.ts";
import { append, line } from "../fixtures/repo.ts";
import { pullRequestMarkdown } from "../markdown/pull-request.ts";
import { entryGivesReason } from "../why/relevance.ts";
import { briefEntry, wholeEntry } from "./entry.ts";
import { orderedPoints } from "./points.ts";

const conversation = { agent: "claude", id: "7d1f3b52-90ac-4e6b-b1c4-83f25c1e09aa" };
const NAME = "Claude Code conversation 5c1e09aa";
const quoted = { source: "conversation", conversation };
const rejected = (count) =>
  Array.from({ length: count }, (_, at) => ({ option: `Plan ${at}`, reason: "slow" }));
const decision = { title: "Rotate the token", rationale: "The old password leaks", ...quoted };

async function indexed(...findings) {
  const repo = tempRepo();
  repo.commit("start", { "a.ts": "a\n" });
  append(repo, ...findings.map((more, at) => line(findings.length - at, "feat: sign in", more)));
  const { entries } = await findEntries(repo.dir, { text: "sign" });
  return entries.toSorted((a, b) => b.created_at.localeCompare(a.created_at));
}

test("a quote and a model's reason name their conversation, whose id outlives redaction", async () => {
  const [quote, distilled, problem, unnamed] = await indexed(
    { decisions: [{ ...decision, rejected_alternatives: rejected(1) }] },
    { decisions: [{ ...decision, source: "model" }] },
    {
      bugs: [
        { symptom: "Tokens expire early", ...quoted },
        { symptom: "sign in", ...quoted },
      ],
    },
    { decisions: [{ ...decision, conversation: undefined }] },
  );
  const told = (entry) =>
    orderedPoints(entry, "").flatMap(({ title, rows }) => [title, ...rows.map((row) => row.join(": "))]);
  expect(quote.decisions[0].conversation).toEqual(conversation);
  expect(told(quote)).toEqual([
    "Rotate the token",
    "Why: “The old password leaks”",
    "Rejected: “Plan 0: slow”",
    `From: ${NAME}`,
  ]);
  expect(told(distilled)).toEqual([
    "Inferred by a model: Rotate the token",
    "Why: The old password leaks",
    `From: ${NAME}`,
  ]);
  expect(told(problem)).toEqual([
    "Bug: “Tokens expire early”",
    `From: ${NAME}`,
    "Bug: sign in",
    `From: ${NAME}`,
  ]);
  expect(told(unnamed).at(-1)).toBe("From: an agent's conversation");
  expect(entryGivesReason(problem)).toBe(true);
  expect(wholeEntry(distilled)).toContain(`- Decision: (from ${NAME}) Inferred by a model: Rotate the token`);
  // A run redacts its whole prompt again, as text.
  expect(createRedactor().text(wholeEntry(quote))).toContain(NAME);
});

test("an answer that is cut short still says whose words it quotes", async () => {
  const [entry] = await indexed({ decisions: [{ ...decision, rejected_alternatives: rejected(20) }] });
  expect(briefEntry(entry, 200)).toMatch(
    new RegExp(`Decision: \\(quoted from ${NAME}\\) Rotate.*more lines`, "s"),
  );
  expect(pullRequestMarkdown({ own: [entry], earlier: [], untraced: 0 })).toContain(
    `  - and 9 more\n  - From: ${NAME}`,
  );
});
