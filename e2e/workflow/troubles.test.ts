import { readdirSync } from "node:fs";
import { join } from "node:path";
import { deliverablesIn, FEATURE, scriptAgents, TestRepo } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test, vi } from "vitest";
import { lives, workOf } from "../debug/project.ts";
import { FILES, goodAgent, json, runUpTo, say } from "./project.ts";

function started(...flags) {
  const repo = tempRepo();
  repo.commit("Start", FILES);
  repo.write({ "draft.txt": "mine\n" });
  return { repo, ...json(repo, 0, "start", FEATURE.goal, ...flags) };
}

test("a review that cannot be read, or never comes, is no pass", () => {
  const { repo, folder } = started();
  repo.write(deliverablesIn(folder, "spec"));
  for (const [reply, cause] of [
    ["LGTM, no findings.", /JSON/],
    [{ exit: 1, stderr: "quota used up" }, /quota used up/],
  ]) {
    scriptAgents(repo.sandbox, { claude: { ...goodAgent(folder), "workflow-spec-reviewer": reply } });
    const { phases, can_advance } = json(repo, 1, "gate");
    const [{ state, reason }] = phases[0].gates;
    expect([state, can_advance]).toEqual(["failed", false]);
    expect(reason).toMatch(cause);
    expect(reason).toContain("whytrail agents test");
  }
});

test("in a worktree, agents leave the checkout alone, and abort ends every process and keeps every file", async () => {
  const { repo, folder, worktree } = started("--worktree");
  const there = new TestRepo(repo.sandbox, worktree);
  const before = workOf(repo);
  const child = join(repo.sandbox.dir, "child");
  const reviewer = { sh: `sleep 600 & echo $! >${child}`, hold: "for ever" };
  const agents = scriptAgents(repo.sandbox, {
    claude: { ...goodAgent(folder), "workflow-spec-reviewer": reviewer },
  });
  const { ended, pid, run, worker } = await runUpTo(repo, agents, "spec-reviewer");
  const grandchild = await vi.waitUntil(() => repo.has("../child") && Number(repo.read("../child")), 60_000);
  const pids = [worker, pid, grandchild];
  expect(say(repo, 1, "gate")).toContain(`Run ${run} is at work on it`);
  const files = readdirSync(join(worktree, folder));
  expect(JSON.parse(repo.whytrail(["uninstall", "--dry-run", "--json"]).stdout).warnings).toEqual([
    expect.stringContaining(`whytrail runs cancel ${run}`),
    expect.stringContaining(`worktree stays in ${worktree}`),
    expect.stringContaining("Records of runs: 1."),
  ]);

  expect(say(repo, 0, "abort")).toContain("The workflow is aborted");
  expect(pids.filter(lives)).toEqual([]);
  expect((await ended).status).toBe(1);
  expect(readdirSync(join(worktree, folder))).toEqual(files);
  expect(there.read(`${folder}/spec.md`)).toBe(FEATURE.deliverables.spec["spec.md"]);
  expect([workOf(repo), repo.git("branch", "--show-current")]).toEqual([before, "main"]);
  expect(say(repo, 1, "run")).toContain("is aborted");
});

test("a damaged state file is named, and the other workflows still open", () => {
  const { repo, id, folder } = started("--manual");
  const other = json(repo, 0, "start", "Add\nNext: \u001b[31mrm", "--manual");
  repo.write({ [`${folder}/workflow.json`]: '{"version": 1, "id"' });

  const { status, stdout, stderr } = repo.whytrail(["workflow", "list"]);
  expect(status).toBe(0);
  expect(stderr).toMatch(new RegExp(`^Damaged: ${folder}/workflow.json: .*Restore it from git`));
  expect(stdout).toContain(`${other.id}  spec: pending`);
  expect(say(repo, 1, "status", id)).toContain("Restore it from git");
  const shown = say(repo, 0, "status");
  expect(shown.match(/^Next: .*/gm)).toEqual([`Next: whytrail workflow gate ${other.id}`]);
  expect(shown).not.toContain("\u001b");
});
