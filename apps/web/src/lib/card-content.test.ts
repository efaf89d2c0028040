import { highlight } from "@whytrail/search";
import { expect, test } from "vitest";
import { buildCard } from "./card-content.ts";

const decision = (known) => ({
  status: "active",
  title: "",
  rationale: "",
  tradeoffs: [],
  assumptions: [],
  rejected_alternatives: [],
  side_effects: [],
  ...known,
});
const entry = (...decisions) => ({
  status: "active",
  summary: "feat: add a queue",
  decisions: decisions.map(decision),
  bugs: [],
  changes: { files: [] },
});
const searching = (query) => (text) => highlight(text, query);

test("leads with the decision, unless that only repeats the summary", () => {
  const own = buildCard(entry({ title: "Use Postgres", rationale: "one backup" }));
  expect(own).toMatchObject({ title: "Use Postgres", reason: "one backup", summary: "feat: add a queue" });
  const repeated = buildCard(entry({ title: "Add a queue", rationale: "mail was lost" }));
  expect(repeated).toMatchObject({ title: "feat: add a queue", summary: undefined });
});

test("a replaced decision does not lead or reject anything beside one that holds", () => {
  const rejected_alternatives = [{ option: "Redis", reason: "a second store" }];
  const old = { title: "Use Postgres", rationale: "one backup", rejected_alternatives, status: "superseded" };
  const card = buildCard(entry(old, { title: "Retry twice", rationale: "mail was lost" }));
  expect(card).toMatchObject({ title: "Retry twice", points: [] });
});

test("what was only seen in the diff takes no room, until it is searched for", () => {
  const bump = entry({ title: "Add dependency pg", source: "diff" });
  expect(buildCard(bump)).toMatchObject({ title: "feat: add a queue", lead: undefined, points: [] });
  expect(buildCard(bump, searching("pg")).points).toMatchObject([{ title: "Add dependency pg" }]);
});

test("brings a match into view, from a later decision and from deep in a long reason", () => {
  const long = `${"Words come first. ".repeat(50)}The pooler drops it. ${"More follow. ".repeat(50)}`;
  const card = buildCard(
    entry({ title: "Use Postgres", rationale: "one backup" }, { title: "Poll", rationale: long }),
    searching("pooler"),
  );
  expect(card.title).toBe("Poll");
  expect(card.reason).toMatch(/^….{30,80}pooler.*…$/);
});

test("a checklist takes no room, until it is searched for", () => {
  const squashed = entry({ title: "Poll", rationale: "- [x] Linted\n\nMail was lost" });
  expect(buildCard(squashed).reason).toBe("Mail was lost");
  expect(buildCard(squashed, searching("linted")).reason).toContain("Linted");
});

test("a cause is not said again below a reason that wraps it", () => {
  const bugs = [{ symptom: "add a queue", root_cause: "Mail was lost", fix: "", lesson: "" }];
  expect(buildCard({ ...entry({ title: "Poll", rationale: "Mail was\nlost" }), bugs }).points).toEqual([]);
});

test("another tool's bare decision leads, and a row found by its file names the file", () => {
  expect(buildCard(entry({ title: "Store cents" })).title).toBe("Store cents");
  const plain = { ...entry(), changes: { files: ["a.ts", "src/ledger.ts"] } };
  expect(buildCard(plain, searching("ledger")).points).toMatchObject([{ text: "src/ledger.ts" }]);
});

test("a model's guess beside a person's decision says that it is one", () => {
  const guess = { title: "Poll", rationale: "it is simple", source: "model" };
  const card = buildCard(entry({ title: "Use Postgres", rationale: "one backup", source: "note" }, guess));
  expect(card).toMatchObject({
    from: { source: "note" },
    points: [{ title: "Poll", from: { source: "model" } }],
  });
  expect(buildCard(entry(guess)).from?.source).toBe("model");
});

test("a card names the source file before a lock file, and the pull request only in its link", () => {
  const changes = { files: ["CHANGELOG.md", "Cargo.lock", "src/walk.rs"] };
  const card = buildCard({ ...entry(), summary: "Walk faster (#7)", pull_request: { number: 7 }, changes });
  expect([card.title, card.files[0]]).toEqual(["Walk faster", "src/walk.rs"]);
});

test("a conversation's words are quoted under the commit's subject, and another conversation is named", () => {
  const quote = (id, known) => ({ source: "conversation", conversation: { agent: "codex", id }, ...known });
  const rejected_alternatives = [{ option: "Redis", reason: "a second server" }];
  const card = buildCard(
    entry(
      quote("one", { title: "Plan", rationale: "Mail was lost", rejected_alternatives }),
      quote("two", { title: "Poll", rationale: "It is simple" }),
    ),
  );
  expect(card).toMatchObject({ title: "feat: add a queue", from: { conversation: { id: "one" } } });
  expect(card.points.map(({ kind, text, from }) => [kind, text, from?.conversation.id])).toEqual([
    ["quote", "“Mail was lost”", undefined],
    ["rejected", "“a second server”", undefined],
    ["quote", "“It is simple”", "two"],
  ]);
});
