import { chmodSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { bugFixingAgent, NODE_BUG, PYTHON_BUG, replyWith, scriptAgents, TestRepo } from "@whytrail/testing";
import { expect, test } from "vitest";
import { ciScripts } from "./ci-scripts.ts";
import { buggyProject, NO_SUITE, OUTSIDE, resultOf, workOf } from "./project.ts";

const { replies, source, testFile } = NODE_BUG;
const CAUSE = replies.diagnose.root_cause;
const RECURRING =
  '{"recurring_checks": [{"key": "lint", "recur": 1}, {"key": "unit", "recur": 2}, {"key": "new", "recur": 0}], "heads_since_progress": 2}';

test("a fix is pushed, its bug is in the history, and the next run is told of it", () => {
  const outside = replyWith({ ...replies.diagnose, outside_cause: "base-merge" });
  const { repo, debug, remoteRefs } = buggyProject(NODE_BUG, { diagnose: outside });
  expect(repo.whytrail(["init"]).status).toBe(0);
  repo.git("add", ".");
  repo.git("commit", "-qm", "Keep decisions");
  repo.write({ "../trajectory.json": RECURRING });

  const result = debug("pipeline", "--push", "--trajectory", "../trajectory.json");
  const head_sha = repo.git("rev-parse", "HEAD");
  expect(result).toMatchObject({
    status: "fixed-and-pushed",
    exit: 0,
    root_cause: CAUSE,
    head_sha,
    residuals: [],
  });
  expect(result.changed_files).toEqual([source, testFile]);
  expect(result.stderr).toContain("--push would also publish 1 earlier commit ");
  expect(result.summary).toContain("The push also published 1 earlier commit ");
  expect(remoteRefs()).toBe(`main ${head_sha}`);
  expect(repo.git("status", "--porcelain")).toBe("");
  const [entry] = JSON.parse(repo.whytrail(["search", "cart total first item", "--json"]).stdout);
  expect(JSON.stringify(entry)).toContain(CAUSE);

  repo.write({ [source]: NODE_BUG.files[source] });
  const agents = scriptAgents(repo.sandbox, { claude: bugFixingAgent(NODE_BUG) });
  const again = debug("pipeline", "--push", "--trajectory", "../trajectory.json");
  expect(again).toMatchObject({ status: "needs-human", exit: 3, changed_files: [], head_sha });
  expect(again.residuals[0].sources).toEqual(["lint", "unit"].map((id) => ({ id, kind: "check" })));
  const { prompt } = agents.calls("investigate")[0];
  expect(prompt).toContain(CAUSE);
  expect(prompt).toContain(entry.context_id.slice(-8));
  expect(agents.calls("write-test")).toEqual([]);
});

test("the documented CI job fixes a Python project from a long log, and only its second job pushes", () => {
  const { repo, head, agents, remoteRefs, remote } = buggyProject(
    PYTHON_BUG,
    {},
    { ".context/config.json": JSON.stringify({ commands: { test: "python3 -m unittest" } }) },
  );
  const temp = join(repo.sandbox.dir, "runner");
  const token = `ghp_${"aB3dE6gH9".repeat(4)}`;
  repo.write({
    "../runner/ci.log": `first-line\n${"installing\n".repeat(50_000)}using ${token}\n\x1b[31mAssertionError\x1b[0m: 3 != 5\n`,
  });
  repo.git("checkout", "-q", "--detach");
  const env = { RUNNER_TEMP: temp, BRANCH: "feature", FAILED_SHA: head };
  const scripts = ciScripts("python3 repro.py");

  const job = repo.run("sh", ["-ec", scripts.debug], { env });
  const result = resultOf("pipeline", { ...job, stdout: repo.read("../runner/out/result.json") });
  expect(result).toMatchObject({
    status: "fixed-not-pushed",
    exit: 0,
    head_sha: repo.git("rev-parse", "feature"),
  });
  expect(result.reason).toContain("--push was not given");
  expect(result.stderr).toContain("only its end is used");
  expect(remoteRefs()).toBe(`main ${head}`);
  const { prompt } = agents.calls("investigate")[0];
  expect(["AssertionError: 3 != 5", "first-line", token].map((text) => prompt.includes(text))).toEqual([
    true,
    false,
    false,
  ]);

  const second = new TestRepo(repo.sandbox, join(repo.sandbox.dir, "second"));
  mkdirSync(second.dir);
  second.git("clone", "-q", remote, ".");
  expect(second.run("sh", ["-ec", scripts.push], { env }).status).toBe(0);
  expect(repo.git("-C", remote, "show", `feature:${PYTHON_BUG.source}`)).toBe(
    PYTHON_BUG.fixedSource.trimEnd(),
  );
});

test("a push that the remote refuses keeps the commit, and says so first", () => {
  const { repo, head, debug, remote, remoteRefs } = buggyProject(NODE_BUG);
  repo.write({ "../remote.git/hooks/pre-receive": "#!/bin/sh\necho The branch is protected. >&2\nexit 1\n" });
  chmodSync(join(remote, "hooks/pre-receive"), 0o755);
  const result = debug("pipeline", "--push");
  expect(result).toMatchObject({
    status: "fixed-not-pushed",
    exit: 5,
    head_sha: repo.git("rev-parse", "main"),
  });
  expect(result.reason).toMatch(/^The push failed\..*The branch is protected/s);
  expect(repo.git("rev-parse", "HEAD^")).toBe(head);
  expect(remoteRefs()).toBe(`main ${head}`);
});

test("a repro that fails only now and then is flaky-infra", () => {
  const chain = [{ claim: "A port was taken", evidence: { output: "repro", quote: "EADDRINUSE" } }];
  const diagnose = replyWith({ ...replies.diagnose, verdict: "infrastructure", chain });
  const { debug, agents } = buggyProject(NODE_BUG, { diagnose }, NO_SUITE);
  const repro = "if mkdir ../once; then echo listen EADDRINUSE; exit 1; fi";
  expect(debug("pipeline", "--repro", repro)).toMatchObject({
    status: "flaky-infra",
    exit: 4,
    changed_files: [],
  });
  expect(agents.calls("fix")).toEqual([]);
});

test("a lasting cause outside the code is diagnosed-no-fix", () => {
  const { repo, debug, head, remoteRefs } = buggyProject(NODE_BUG, OUTSIDE, NO_SUITE);
  const before = workOf(repo);
  expect(debug("pipeline", "--push")).toMatchObject({
    status: "diagnosed-no-fix",
    exit: 3,
    root_cause: CAUSE,
    changed_files: [],
    head_sha: head,
  });
  expect(workOf(repo)).toEqual(before);
  expect(remoteRefs()).toBe(`main ${head}`);
});
