import { expect, test } from "vitest";
import { githubAnnotations } from "./annotations.ts";
import { pullRequestMarkdown } from "./pull-request.ts";

const CONFLICT = {
  context_id: "019d95c4-4bd3-7f43-a426-0000abcdef12",
  decision_id: "019d95c4-4bd3-7f43-a426-0000abcdef12.9f3a",
  kind: "rejected",
  decision: "Use 100% Postgres",
  reason: "One backup\n::error::<b>@all</b>",
  option: "Redis: a, b",
  path: "a,b:c%0A\n.js",
  line: 3,
  text: "import 'redis'",
};

test("an annotation is one line, whatever its texts hold, and a file's further lines add none", () => {
  const [only, ...others] = githubAnnotations([CONFLICT, { ...CONFLICT, line: 4 }]);
  expect(others).toEqual([]);
  expect(only).toMatch(
    /^::warning file=a%2Cb%3Ac%250A%0A\.js,line=3,title=Brings in Redis%3A a%2C b%2C which was rejected::Decision: Use 100%25 Postgres%0AWhy: [^\r\n]+supersede abcdef12\.9f3a [^\r\n]+$/,
  );
});

test("conflicts lead the comment as plain text, and any number of them fits", () => {
  const conflicts = Array.from({ length: 900 }, (_, at) => ({ ...CONFLICT, path: `${at}.js` }));
  const comment = pullRequestMarkdown({ own: [], earlier: [], untraced: 0 }, conflicts);
  expect(comment).toMatch(/^<!-- whytrail -->\n\n### Conflicts.*0\.js, line 3.*\d+ more did not fit/s);
  expect(comment).not.toMatch(/<b>|@all/);
  expect(Buffer.byteLength(comment)).toBeLessThan(65_536);
});
