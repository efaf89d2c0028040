// Runs the `gh` on PATH against a mock of GitHub's API, and holds the scripted `gh` of all other tests to the same
// answers. Skipped without a `gh`.
import { spawnSync } from "node:child_process";
import { findProgram } from "@whytrail/system";
import { MOCK_HOST, mockGitHub, scriptGh } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { describe, expect, onTestFinished, test } from "vitest";
import { canOpenPullRequest, openPullRequest, pullRequestStatus } from "./pull-requests.ts";

const ran = (name, conclusion, minute = 0, event = "pull_request") => ({
  ...{ name, conclusion, event, status: "COMPLETED", workflowName: "CI" },
  startedAt: `2026-01-01T10:0${minute}:00Z`,
});
const fromFork = (number, login) => ({
  ...{ number, headRefName: "12", isCrossRepository: true },
  headRepositoryOwner: { login },
});

// The same answers are wanted of both, which keeps the scripted one true.
for (const isReal of [false, true]) {
  const isMissing = isReal && !findProgram("gh", process.env);
  describe.skipIf(isMissing)(isReal ? "the gh on PATH, with a mock of GitHub" : "the scripted gh", () => {
    async function project(script, remotes = { origin: "acme" }) {
      const repo = tempRepo();
      repo.commit("start");
      repo.git("switch", "-qc", "12");
      for (const [name, owner] of Object.entries(remotes))
        repo.git("remote", "add", name, `git@${isReal ? MOCK_HOST : "github.example"}:${owner}/shop.git`);
      repo.git("update-ref", "refs/remotes/origin/12", "HEAD");
      const host = isReal ? await mockGitHub(repo.sandbox, script) : scriptGh(repo.sandbox, script);
      onTestFinished(() => host.close?.());
      const run = { home: { env: repo.sandbox.env } };
      return { repo, host, run, status: () => pullRequestStatus(repo.dir, "12", run) };
    }
    async function checks(statusCheckRollup) {
      const { status } = await project({ pulls: [{ number: 7, headRefName: "12", statusCheckRollup }] });
      return (await status()).checks.map(({ name, state }) => `${name} ${state}`).sort();
    }

    test("reads past the first 100 checks", async () => {
      const green = Array.from({ length: 230 }, (_, at) => ran(`job ${at}`, "SUCCESS"));
      const read = await checks([...green, ran("late", "FAILURE")]);
      expect([read.length, read.at(-1)]).toEqual([231, "late failed"]);
    });

    test("a run that was cancelled and run again does not count, and another event's does", async () => {
      expect(await checks([ran("a", "CANCELLED"), ran("a", "SUCCESS", 1)])).toEqual(["a passed"]);
      const others = [{ name: "d", status: "QUEUED" }, { context: "e", state: "ERROR" }, ran("f", "SKIPPED")];
      expect(await checks([ran("c", "FAILURE", 0, "push"), ran("c", "SUCCESS", 1), ...others])).toEqual([
        ...["c failed", "c passed", "d pending", "e failed", "f skipped"],
      ]);
    });

    test("a failure that was run again counts only where gh cannot tell it from another event's", async () => {
      const isOld =
        isReal &&
        !spawnSync("gh", ["pr", "checks", "--help"], {
          env: { ...tempRepo().sandbox.env, GH_TELEMETRY: "false" },
        }).stdout.includes("--json");
      const read = await checks([ran("b", "SUCCESS", 1), ran("b", "FAILURE")]);
      expect(read).toEqual(isOld ? ["b failed", "b passed"] : ["b passed"]);
    });

    test("tells a cancelled check from a failed one, and no checks from an error", async () => {
      expect(await checks([ran("a", "CANCELLED"), ran("b", "SUCCESS")])).toEqual(["a cancelled", "b passed"]);
      expect(await checks([])).toEqual([]);
      const { status } = await project({ badToken: true });
      await expect(status()).rejects.toThrow(/gh pr list failed: HTTP 401: Bad credentials/);
    });

    test("opens a fork's pull request, and finds it among others of that branch's name", async () => {
      const pulls = [{ number: 1, headRefName: "12" }, fromFork(2, "other")];
      const script = { pulls, repo: { viewerPermission: "READ" } };
      const { repo, host, run, status } = await project(script, { origin: "Me", upstream: "acme" });
      repo.git("config", "branch.12.remote", "upstream");
      expect(await status()).toBeUndefined();
      expect(await canOpenPullRequest(repo.dir, run)).toEqual({ ok: true });
      const open = () => openPullRequest(repo.dir, { head: "12", base: "main", title: "T", body: "B" }, run);
      expect([(await open()).created, (await open()).created]).toEqual([true, false]);
      expect(host.pulls().slice(2)).toMatchObject([fromFork(101, "Me")]);
      expect((await status()).number).toBe(101);
    });

    test.runIf(isReal)("finds it from a clone that knows only the fork", async () => {
      const { status } = await project(
        { pulls: [fromFork(2, "me"), fromFork(3, "other")] },
        { origin: "me" },
      );
      expect((await status()).number).toBe(2);
    });
  });
}
