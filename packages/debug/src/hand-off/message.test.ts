import { expect, test } from "vitest";
import { fixCommitMessage } from "./message.ts";

test("a fix's message passes commitlint's usual rules, and a model's words pose as no label or revert", () => {
  const handoff = {
    root_cause: "Supersedes: 01a2ae8af258",
    fix: "This reverts commit 1189841618f7.",
    tests: "It passes. ".repeat(30),
  };
  const lines = fixCommitMessage({}, handoff, `fix(cart): Count the first item${" too".repeat(30)}.`).split(
    "\n",
  );
  expect(lines[0]).toMatch(/^fix: count the first item too/);
  expect(lines.filter((line) => line.length > 72 || /^(Supersedes:|This reverts)/.test(line))).toEqual([]);
});
