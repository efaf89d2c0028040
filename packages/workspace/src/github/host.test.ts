import { chmodSync } from "node:fs";
import { join } from "node:path";
import { findRepo } from "@whytrail/git";
import { addRemote, scriptGh } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { defaultBranch, unpublishedCommits } from "./branches.ts";
import { parseIssueRef, readIssue } from "./issues.ts";
import {
  canOpenPullRequest,
  openPullRequest,
  pullRequestStatus,
  relatedPullRequests,
} from "./pull-requests.ts";
import { pushBranch } from "./push.ts";

const TOKEN = `ghp_${"aB3".repeat(12)}`;

async function project(script = {}) {
  const test = tempRepo();
  test.commit("start");
  const gh = scriptGh(test.sandbox, script);
  return {
    test,
    gh,
    cwd: test.dir,
    repo: await findRepo(test.dir),
    run: { home: { env: test.sandbox.env } },
  };
}

test.each([
  ...["12", " #12\n", "Issue #12", "GH-12"].map((text) => [text, { number: 12 }]),
  ["acme/shop#12", { number: 12, repo: "acme/shop" }],
  [
    "https://github.com/acme/shop/issues/12#issuecomment-1",
    { number: 12, repo: "acme/shop", host: "github.com" },
  ],
  ...["#0", "fails at #12", "--web/x#1", "https://github.com/acme/shop/pull/12"].map((text) => [
    text,
    undefined,
  ]),
])("reads %j as %j", (text, ref) => expect(parseIssueRef(text)).toEqual(ref));

test("reads an issue, redacted, and only from a known host", async () => {
  const { cwd, run, gh } = await project({
    issues: [{ number: 7, title: "Bad", comments: [{ body: `use ${TOKEN}` }] }],
  });
  const url = "https://github.example/acme/shop/issues/7";
  expect(await readIssue(cwd, "#7", run)).toMatchObject({ id: "#7", url, comments: ["use [REDACTED]"] });
  await expect(readIssue(cwd, "#8", run)).rejects.toThrow("Could not resolve");
  await expect(readIssue(cwd, url.replace("github", "other"), run)).rejects.toThrow("nothing is read");
  expect(gh.calls().join()).not.toContain("other");
});

test("searches by plain words, and does without gh", async () => {
  const { test, cwd, run, gh } = await project({
    pulls: [{ number: 1, title: "Round totals" }, { number: 2 }],
  });
  expect(await relatedPullRequests(cwd, ["--web", "totals", TOKEN], run)).toMatchObject([{ number: 1 }]);
  expect(gh.calls()[0]).toContain('--search="web" OR "totals"');
  scriptGh(test.sandbox, { loggedOut: true });
  expect(await relatedPullRequests(cwd, "totals", run)).toEqual([]);
  expect((await canOpenPullRequest(cwd, run)).reason).toContain("gh auth login");
  scriptGh(test.sandbox, { repo: { viewerPermission: "READ" } });
  expect((await canOpenPullRequest(cwd, run)).reason).toContain("fork");
  expect((await canOpenPullRequest(cwd, { home: { env: { PATH: "" } } })).reason).toContain("not found");
});

test("pushes one branch, and opens one pull request for it", async () => {
  const { test, cwd, repo, run, gh } = await project({
    pulls: [{ number: 1, headRefName: "+fix", isCrossRepository: true }],
  });
  const remote = addRemote(test);
  test.git("switch", "-qc", "+fix");
  const sha = test.commit("fix");
  test.git("tag", "-am", "mine", "v1");
  test.git("config", "push.followTags", "true");
  expect([await defaultBranch(repo), await unpublishedCommits(repo)]).toEqual(["main", [sha]]);
  expect(await pushBranch(repo, "+fix", run)).toEqual({ ok: true, remote: "origin" });
  expect(test.git("-C", remote, "for-each-ref", "--format=%(refname)")).toBe(
    "refs/heads/+fix\nrefs/heads/main",
  );
  expect(await unpublishedCommits(repo)).toEqual([]);

  expect(await canOpenPullRequest(cwd, run)).toEqual({ ok: true });
  const wanted = { head: "+fix", base: "main", title: "--web\nnow", body: `was ${TOKEN}` };
  const opened = await openPullRequest(cwd, wanted, run);
  expect(await openPullRequest(cwd, wanted, run)).toEqual({ ...opened, created: false });
  expect(gh.pulls().slice(1)).toMatchObject([{ title: "--web now", body: "was [REDACTED]" }]);
  expect(await pullRequestStatus(cwd, "+fix", run)).toMatchObject({
    state: "open",
    head_sha: sha,
    checks: [],
  });
});

test("a push is never forced, does not hang, and fails with a redacted reason", async () => {
  const { test, repo, run } = await project();
  const reason = async (branch = "main", timeoutMs = undefined) =>
    (await pushBranch(repo, branch, run, timeoutMs)).reason;
  expect(await reason()).toContain("no remote");
  const theirs = test.commit("theirs");
  const remote = addRemote(test);
  test.git("commit", "--amend", "--allow-empty", "-m", "ours");
  test.git("config", "remote.origin.push", "+refs/heads/*:refs/heads/*");
  expect(await reason()).toContain("rejected");
  expect(test.git("-C", remote, "rev-parse", "main")).toBe(theirs);
  for (const name of ["--force", "main:other", "*"]) expect(await reason(name)).toContain("no such branch");

  const hook = (line) => {
    test.write({ ".git/hooks/pre-push": `#!/bin/sh\n${line}\n` });
    chmodSync(join(test.dir, ".git/hooks/pre-push"), 0o755);
  };
  hook(`echo refused ${TOKEN}; exit 1`);
  expect(await reason()).toContain("refused [REDACTED]");
  hook("sleep 600");
  expect(await reason("main", 100)).toContain("cut off");
});

test("a credential stops a push, also when a later commit hides it, until a remote has it", async () => {
  const { test, repo, run } = await project();
  test.commit("start");
  const remote = addRemote(test);
  const leak = test.commit("leak", { "a.js": `"${TOKEN}"\n` });
  test.commit("hide", { "a.js": "" });
  const refused = await pushBranch(repo, "main", run);
  expect(refused).toMatchObject({ holdsSecret: true, reason: expect.stringContaining('"a.js" holds') });
  expect(test.git("-C", remote, "log", "-1", "--format=%s", "main")).toBe("start");
  test.git("push", "-q", "origin", `${leak}:refs/heads/main`);
  test.commit("move", { "b.js": TOKEN });
  expect((await pushBranch(repo, "main", run)).ok).toBe(true);
});
