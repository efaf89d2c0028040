import { newBug, newDecision } from "@whytrail/extract";
import { decisionKey } from "@whytrail/history";
import { expect, it } from "vitest";
import { readClaim, replaceDecisions } from "./replaced-decisions.ts";

const jobs = newDecision({
  title: "Keep jobs in Postgres",
  rejected_alternatives: [{ option: "Redis", reason: "" }],
});
const poll = newDecision({ title: "Use polling every 5 s", rationale: "proxies drop sockets" });
const old = { decisions: [jobs, poll], bugs: [] };
const link = { entry: 2, kind: "supersedes", target: 1 };
const saying = (title, rationale = "") => ({
  decisions: [newDecision({ title, rationale })],
  supersedes_decisions: ["a"],
});

it.each([
  ["Use Redis", "", [jobs]],
  ["Move to SQS", "Postgres cannot keep up", [jobs]],
  ["Push events, and stop polling", "", [poll]],
  ["Use a new design", "", [jobs, poll]],
  ["Poll Redis", "", [jobs, poll]],
])("aims %s", (title, rationale, meant) => {
  expect(readClaim(link, "abc123", saying(title, rationale), old).keys).toEqual(meant.map(decisionKey));
});

it("reads an older entry's claim as about the whole entry", () => {
  expect(readClaim(link, "abc123", { decisions: saying("Use Redis").decisions }, old)).toBeUndefined();
});

it.each([
  [[], "superseded"],
  [[newBug({ symptom: "Double charge" })], undefined],
])("supersedes an entry only when nothing of it stands", (bugs, status) => {
  const resolved = { links: [], statuses: new Map(), under: new Map() };
  const claim = readClaim(link, "abc123", saying("Start over"), old);
  expect(replaceDecisions([claim], [], resolved, () => ({ ...old, bugs }))).toHaveLength(2);
  expect(resolved.statuses.get(1)).toBe(status);
});
