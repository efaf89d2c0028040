import { expect, test } from "vitest";
import { isFixOrFeature, isRoutine } from "./change-kind.ts";

const entry = (summary, file = "src/app.py") => ({
  summary,
  changes: { files: [file] },
  decisions: [],
  bugs: [],
});
const kindOf = (each) => (isRoutine(each) ? "routine" : isFixOrFeature(each) ? "change" : "other");

test.each([
  ["fix(css): keep the order of imports", "change"],
  ["feat: export invoices", "change"],
  ["push preserved contexts in correct order", "change"],
  ["release the lock before waiting", "change"],
  ["修复登录超时", "change"],
  ["fix(deps): update all non-major dependencies (#1)", "routine"],
  ["build(deps): bump qs from 6.1 to 6.2", "routine"],
  ["Bump the github-actions group with 3 updates", "routine"],
  ["update dev dependencies", "routine"],
  ["deps: qs@6.13.0", "routine"],
  ["release: v6.0.1", "routine"],
  ["release version 3.1.0 (#5640)", "routine"],
  ["5.0.0-beta.2", "routine"],
  ["Merge branch 'stable'", "routine"],
  ["fix mypy findings", "routine"],
  ["docs: explain the cache", "other"],
  ["fix(docs): a dead link", "other"],
  ["rename the session class", "other"],
])("%s is %s", (summary, kind) => expect(kindOf(entry(summary))).toBe(kind));

test.each(["docs/conf.py", "tests/test_app.py", "README.md"])("a change to %s alone is no feature", (file) =>
  expect(kindOf(entry("add a section", file))).toBe("other"),
);

test("a bump that says why is not routine", () => {
  const decisions = [{ rationale: "6.14 breaks nested arrays", rejected_alternatives: [] }];
  expect(isRoutine({ ...entry("chore: pin qs"), decisions })).toBe(false);
});
