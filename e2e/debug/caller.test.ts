import { NODE_BUG, replyWith, scriptGh } from "@whytrail/testing";
import { expect, test } from "vitest";
import { buggyProject, NO_SUITE, NODE_SUITE, OUTSIDE, resultOf, workOf } from "./project.ts";

const { replies, source, testFile, repro } = NODE_BUG;
const MODE = "return-to-caller";
const ISSUE = {
  number: 42,
  title: NODE_BUG.problem,
  body: "Two items cost as much as one.",
  url: "https://github.example/acme/shop/issues/42",
};

test("an issue is fixed on a branch, with its evidence, and nothing is pushed", () => {
  const { repo, head, remoteRefs } = buggyProject(NODE_BUG, {}, NODE_SUITE);
  const gh = scriptGh(repo.sandbox, { issues: [ISSUE] });
  repo.write({ "notes.txt": "mine\n" });
  const result = resultOf(MODE, repo.whytrail(["debug", "#42", "--mode", MODE, "--repro", repro, "--trust"]));
  expect(result).toMatchObject({
    status: "fixed",
    exit: 0,
    branch: expect.stringMatching(/^fix\/42-/),
    head_sha: repo.git("rev-parse", "HEAD"),
    changed_files: [source, testFile],
    pre_fix_scope: {
      head,
      dirty_files: ["notes.txt"],
      commits_beyond_base: 0,
      started_on_default_branch: true,
    },
    behavior_change: true,
    verification_evidence: {
      regression_test: `${testFile}: the first item counts`,
      red_before_fix: true,
      verification_run: expect.stringContaining("node repro.js: passed"),
    },
    issue_of_record: { id: expect.stringContaining("42"), url: ISSUE.url },
    residuals: [],
    blockers: [],
  });
  expect(repo.git("branch", "--show-current")).toBe(result.branch);
  expect(repo.git("rev-parse", "main")).toBe(head);
  expect(repo.git("status", "--porcelain")).toBe("?? notes.txt");
  expect(remoteRefs()).toBe(`main ${head}`);
  expect(JSON.stringify(gh.calls())).not.toContain("create");
});

const diagnosis = (changes) => ({ diagnose: replyWith({ ...replies.diagnose, ...changes }) });

test.each([
  ["blocked", 3, {}, { [source]: `${NODE_BUG.files[source]}// mine\n` }, source],
  [
    "needs-human",
    3,
    diagnosis({ change: "divergent", change_reason: "Callers rely on it." }),
    {},
    "Callers rely on it.",
  ],
  ["diagnosed-no-fix", 3, OUTSIDE, {}, "outside the code"],
])("%s applies nothing", (status, exit, steps, edits, reason) => {
  const { repo, head, debug } = buggyProject(NODE_BUG, steps, NO_SUITE);
  repo.write(edits);
  const before = workOf(repo);
  const result = debug(MODE);
  expect(result).toMatchObject({
    status,
    exit,
    head_sha: head,
    changed_files: [],
    behavior_change: false,
    issue_of_record: null,
  });
  expect(result.reason).toContain(reason);
  expect(result.blockers).toEqual(status === "blocked" ? [expect.stringContaining(source)] : []);
  expect(workOf(repo)).toEqual(before);
  expect(repo.git("branch", "--show-current")).toBe("main");
});
