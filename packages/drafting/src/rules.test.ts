import { extractMessage, revertedShas } from "@whytrail/extract";
import fc from "fast-check";
import { expect, test } from "vitest";
import { draftFromDiff } from "./from-diff.ts";
import { mainLanguage } from "./language.ts";
import { applyStyle, formatMessage, proseBody } from "./message.ts";
import { suggestSplit } from "./split.ts";

const change = (path, status = "modified", kind = "source", lines = 1) => ({ path, status, kind, lines });

test.each([
  [[change("src/jobs/queue.ts", "added")], "English", "feat(jobs): add queue.ts"],
  [[change("README.md", "modified", "docs")], "Chinese", "docs: 更新 README.md"],
  [[change("a.ts", "renamed")], "other", "refactor: move a.ts"],
  [
    [change("a.ts"), change("b.ts", "deleted")],
    "English",
    "chore: update a.ts, b.ts\n\n- update a.ts\n- remove b.ts",
  ],
  [
    [change("since.ts"), change("b.ts")],
    "English",
    "chore: update since.ts, b.ts\n\n- update since.ts\n- update b.ts",
  ],
])("a draft from the diff gives no reason: %#", (changes, language, expected) => {
  const message = formatMessage(draftFromDiff(changes, [], language), {});
  expect(message).toBe(expected);
  expect(extractMessage(message).decisions).toEqual([]);
});

test("a person's note gives the motive, and a run's does not", () => {
  const findings = { decisions: [{ title: "Poll the queue", rationale: "Proxies drop sockets." }], bugs: [] };
  const draft = (note) => formatMessage(draftFromDiff([change("a.ts")], [note], "English"), {});
  expect(draft({ findings })).toBe("chore: poll the queue\n\nProxies drop sockets.");
  expect(draft({ findings, source: "run" })).toBe("chore: update a.ts");
});

test("the language is that of most subjects", () => {
  expect(mainLanguage(["fix: 修复登录", "feat: 新增队列", "docs: typo"])).toBe("Chinese");
  expect(mainLanguage(["設定を追加", "設定を修正", "fix: 修复"])).toBe("other");
  expect(mainLanguage([])).toBe("English");
});

test("a subject is one line of 72 characters at most", () => {
  const property = fc.property(
    fc.string({ unit: "binary", size: "large" }),
    fc.boolean(),
    (subject, emoji) => {
      const message = formatMessage(
        { type: "refactor", scope: "s".repeat(30), subject, body: "" },
        { emoji },
      );
      expect(message).toMatch(/^(♻️ )?refactor\(s+\): .*$/);
      expect(message.length).toBeLessThanOrEqual(72);
    },
  );
  fc.assert(property, { seed: 2 });
});

test("a model's body cannot supersede, revert or sign", () => {
  const body = proseBody([
    "Supersedes: 0190a1b2",
    "**Supersedes**: 0190a1b2",
    "This reverts commit 0190a1b2.",
    "Signed-off-by: A <a@b.c>",
  ]);
  expect(extractMessage(`fix: x\n\n${body}`).supersedes).toEqual([]);
  expect(revertedShas(body)).toEqual([]);
  expect(body).not.toMatch(/^Signed-off-by:/m);
});

test.each([
  ["As typed\n\nbody", {}, "As typed\n\nbody"],
  ["Stop it: now", { type: "fix", emoji: true }, "🐛 fix: Stop it: now"],
  ["✨ feat(a)!: drop v1 (#12)\n\nbody", { scope: "api" }, "feat(api)!: drop v1 (#12)\n\nbody"],
  [":bug: fix: crash", { emoji: true }, "🐛 fix: crash"],
])("a person's words are kept: %j", (message, style, expected) => {
  expect(applyStyle(message, style, "chore")).toBe(expected);
});

test.each([
  [[change("a/x.ts", "modified", "source", 300), change("y.ts", "added", "source", 0)], undefined],
  [[change("a/x.ts", "modified", "source", 301)], ["source"]],
  [
    [change("a/x.ts"), change("b/y.ts")],
    ["a/", "b/"],
  ],
  [
    [change("x.ts"), change("x.md", "modified", "docs"), change("x.test.ts", "added", "test")],
    ["source", "docs", "test"],
  ],
  [
    [change("x.ts", "added"), change("y.ts", "deleted")],
    ["source", "deletions"],
  ],
])("a split is suggested for unrelated groups: %#", (changes, names) => {
  expect(suggestSplit(changes)?.groups.map(({ name }) => name)).toEqual(names);
});
