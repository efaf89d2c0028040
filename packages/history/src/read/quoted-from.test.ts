import { expect, test } from "vitest";
import { normaliseEntry } from "./normalise.ts";

const read = (quoted_from) =>
  normaliseEntry({ summary: "Retry", decisions: [{ title: "Retry", rationale: "calls drop", quoted_from }] });

test("keeps where a reason was quoted from", () => {
  const from = { place: "changelog", path: "CHANGES.md", line: 3 };
  expect(read(from).entry.decisions[0].quoted_from).toEqual(from);
});

test("keeps a place that it does not know among the extras", () => {
  const { entry, extras } = read({ place: "wiki", path: "Home" });
  expect(entry.decisions[0].quoted_from).toBeUndefined();
  expect(JSON.stringify(extras)).toContain("wiki");
});
