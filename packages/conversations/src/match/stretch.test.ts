import { expect, test } from "vitest";
import { stretchOfCommit } from "./stretch.ts";

const LINES = {
  a: "const retries = readLimit('jobs', 3);",
  b: "export const timeout = seconds(30);",
  c: "queue.drainBefore(shutdownSignal);",
};
const edit = (path, added, removed = []) => ({ kind: "edit", path, added, removed });
const file = (path, added, removed = []) => ({
  path,
  hunks: [
    {
      lines: [
        ...removed.map((text) => ({ kind: "removed", text })),
        ...added.map((text) => ({ kind: "added", text })),
      ],
    },
  ],
});

/** `>` is a prompt, `!` a commit, `+a` an edit of a.ts, `~` one outside the checkout, `#x` a plan; the rest is said. */
const conversation = (script) =>
  script.split(" ").map((word) => {
    if (word === ">") return { kind: "prompted" };
    if (word === "!") return { kind: "committed" };
    if (word === "~") return edit("/home/me/plans/plan.md", ["a plan for the coming work"]);
    if (word[0] === "+") return edit(`/repo/${word[1]}.ts`, [LINES[word[1]]]);
    return word[0] === "#" ? { kind: "plan", text: word } : { kind: "said", text: word };
  });

test.each([
  ["> one +a two", "a", "one two"],
  ["> one +a", "b", undefined],
  ["> one +a ! report > two +b", "b", "two"],
  ["> one +a ! report > two +b", "a", "one report"],
  ["> one +a > commit ! report > two +b", "b", "two"],
  ["> one +a done > two +b", "b", "two"],
  ["> one +a > two +b > three +c", "ac", "one three"],
  ["> both +a +b !", "b", "both"],
  ["> cause > one +a > next", "a", "cause one"],
  ["> old > #plan > near > nearer > +a", "a", "#plan near nearer"],
  ["> ~ #plan > +a", "a", "#plan"],
  ["> #plan one +a ! two +b", "b", "#plan two"],
  ["> #plan +a ! > two +b", "b", "two"],
  ["> first +a ! > again +a", "a", "again"],
  ["> other ! > one +a", "a", "one"],
])("of %s, a commit of %s takes: %s", (script, names, expected) => {
  const files = [...names].map((name) => file(`${name}.ts`, [LINES[name]]));
  const stretch = stretchOfCommit(conversation(script), { files }, "/repo");
  expect(stretch?.events.flatMap(({ text }) => text ?? []).join(" ")).toBe(expected);
});

const { a, b, c } = LINES;
const many = (name) => Array.from({ length: 8 }, (_, n) => `${name}.push(valueNumber${n});`);

test.each([
  [
    "wrapped by a formatter",
    true,
    edit("/repo/a.ts", [a]),
    file("a.ts", ["const retries = readLimit(", '  "jobs",', "  3,", ")"]),
  ],
  [
    "joined by a formatter",
    true,
    edit("/repo/a.ts", ["const retries = readLimit(", "'jobs', 3)"]),
    file("a.ts", [a]),
  ],
  [
    "a call that starts like a keyword",
    true,
    edit("/repo/a.ts", ["useRetryLimit(jobs);"]),
    file("a.ts", ["useRetryLimit(jobs);"]),
  ],
  ["removed", true, edit("/repo/a.ts", [], [a]), file("a.ts", [], [a])],
  ["shortened", true, edit("/repo/a.ts", [c], [`await ${c}`]), file("a.ts", [c], [`await ${c}`])],
  ["renamed since", true, edit("/repo/a.ts", [a]), { ...file("z.ts", [a]), oldPath: "a.ts" }],
  ["in a worktree inside the checkout", true, edit("/repo/.trees/x/a.ts", [a]), file("a.ts", [a])],
  ["in another repository", false, edit("/repo-2/a.ts", [a]), file("a.ts", [a])],
  ["in another file", false, edit("/repo/data.ts", [a]), file("a.ts", [a])],
  ["replaced in another way", false, edit("/repo/a.ts", [b], [a]), file("a.ts", [c], [a])],
  ["only formatted by the commit", false, edit("/repo/a.ts", [a]), file("a.ts", [`  ${a}`], [a])],
  ["only context of the edit", false, edit("/repo/a.ts", [a, b], [a]), file("a.ts", [a])],
  [
    "one among many on both sides",
    false,
    edit("/repo/a.ts", [a, ...many("x")]),
    file("a.ts", [a, ...many("y")]),
  ],
  ...[
    "}",
    "return undefined;",
    "import { join } from 'node:path';",
    "if err != nil {",
    "// ----------------",
  ].map((line) => [line, false, edit("/repo/a.ts", [line]), file("a.ts", [line])]),
])("a line that is %s proves the commit: %s", (_, proves, event, changed) => {
  expect(stretchOfCommit([event], { files: [changed] }, "/repo") !== undefined).toBe(proves);
});

test("a path from Windows matches", () => {
  const events = [edit("C:\\repo\\src\\a.ts", [a])];
  expect(stretchOfCommit(events, { files: [file("src/a.ts", [a])] }, "C:\\repo").files).toEqual(["src/a.ts"]);
});
