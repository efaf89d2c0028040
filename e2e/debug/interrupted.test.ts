import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { bugFixingAgent, NODE_BUG, replyWith, scriptAgents, scriptGh } from "@whytrail/testing";
import { expect, test, vi } from "vitest";
import { createGates } from "./gates.ts";
import { begin, buggyProject, lives, RUNS, resultOf, workOf } from "./project.ts";

const { replies, source, testFile } = NODE_BUG;
const MODE = "return-to-caller";
const ISSUE = {
  number: 42,
  title: NODE_BUG.problem,
  body: "",
  url: "https://github.example/acme/shop/issues/42",
};
/** Also fails and cancels the run in every phase, which takes three times as long. */
const EVERY_STOP = Boolean(process.env.WHYTRAIL_TEST_EVERY_STOP);
/** For each phase, where a run hangs and where it fails. At `verify` and `commit` the fix is in the files that the commands run in. */
const PLACES = [
  ["issue", "issue"],
  ["repro", "investigate"],
  ["diagnose", "diagnose"],
  ["verify", "fix"],
  ["commit", "commit"],
];

/** A project in which the user has work of every sort, which the agent scribbles on while it diagnoses. */
function busyProject() {
  const gates = createGates();
  const { repo, head, remoteRefs } = buggyProject(NODE_BUG, {}, { "both.txt": "old\n", "gone.txt": "old\n" });
  repo.write({ "both.txt": "staged\n", "added.txt": "staged\n" });
  repo.git("add", ".");
  repo.write({ "both.txt": "unstaged\r\n", "drafts/新.bin": Buffer.from([0, 255, 13, 10]) });
  repo.run("rm", ["gone.txt"]);
  const gated = (step, files) => {
    const { sh, text } = replyWith(replies[step], files);
    return [step, { sh: `${sh}\n${gates.at(step)}`, text }];
  };
  const steps = [
    gated("investigate"),
    gated("diagnose", { "both.txt": "scribble" }),
    gated("fix", { [source]: NODE_BUG.fixedSource }),
  ];
  const agents = scriptAgents(repo.sandbox, { claude: bugFixingAgent(NODE_BUG, Object.fromEntries(steps)) });
  scriptGh(repo.sandbox, { issues: [ISSUE] });
  const { env, dir } = repo.sandbox;
  const programs = {
    "../gated/gh": `#!/bin/sh\n${gates.at("issue")}\nPATH=\${PATH#*:} exec gh "$@"\n`,
    ".git/hooks/pre-commit": `#!/bin/sh\n${gates.at("commit")}\n`,
  };
  repo.write({
    ...programs,
    "../repro.sh": `${gates.at("repro")}\ngrep -q 'at = 0' ${source} || exit 1\n${gates.at("verify")}\n`,
  });
  for (const path of Object.keys(programs)) chmodSync(join(repo.dir, path), 0o755);
  env.PATH = `${join(dir, "gated")}:${env.PATH}`;
  return { repo, head, remoteRefs, gates, agents, repro: `sh ${join(dir, "repro.sh")}` };
}

/** Without the two files that the fix changes. */
function usersPart({ files, index, stash }) {
  const isUsers = (text) => !text.endsWith(source) && !text.endsWith(testFile);
  return {
    files: Object.entries(files).filter(([path]) => isUsers(path)),
    index: index.split("\n").filter(isUsers),
    stash,
  };
}

test.each([[[]], [["--worktree"]]])(
  "with %j, a run that is stopped in phase after phase leaves the user's work as it was",
  async (flags) => {
    const { repo, head, remoteRefs, gates, agents, repro } = busyProject();
    const before = workOf(repo);
    const id = () => readdirSync(join(repo.dir, RUNS))[0];
    const start = ["debug", "#42", "--mode", MODE, "--repro", repro, "--trust", ...flags];
    const goOn = () => begin(repo, repo.has(RUNS) ? ["runs", "resume", id()] : start);
    const inSandbox = (script) =>
      expect(repo.run("sh", ["-ec", script], { cwd: repo.sandbox.dir }).stderr).toBe("");
    // Each stop starts from a copy of the run as the last kill left it.
    const save = () => inSandbox("rm -rf saved; mkdir saved; cp -Rp repo home agents-* saved");
    const restore = () => inSandbox("rm -rf repo home agents-*; cp -Rp saved/* .");
    async function hang(place) {
      gates.set(`hang-${place}`);
      const command = goOn();
      const early = command.ended.then(({ stderr }) => stderr);
      const held = await Promise.race([vi.waitUntil(gates.held, 120_000), early]);
      expect(held, `at ${place}`).toBeTypeOf("number");
      await vi.waitFor(
        () => expect(readdirSync(join(repo.dir, RUNS, id(), "children"))).not.toEqual([]),
        60_000,
      );
      return { ...command, held, worker: JSON.parse(repo.read(`${RUNS}/${id()}/process.json`)).pid };
    }

    const pids = [];
    for (const [place, failing] of PLACES) {
      // At the hand-off the verified fix is in the checkout for good.
      const part = place === "commit" && flags.length === 0 ? usersPart : (work) => work;
      const expectUntouched = (after) =>
        expect(part(workOf(repo)), `after ${after} at ${place}`).toEqual(part(before));
      if (EVERY_STOP || (place === "verify" && flags.length === 0)) {
        save();

        gates.set(`fail-${failing}`);
        const failed = resultOf(MODE, await goOn().ended);
        expect(failed.exit, failed.stderr).not.toBe(0);
        expectUntouched("a failure");
        restore();

        const cancelled = await hang(place);
        cancelled.child.kill("SIGINT");
        expect(resultOf(MODE, await cancelled.ended)).toMatchObject({
          status: "blocked",
          exit: 1,
          summary: expect.stringContaining("cancelled"),
        });
        expectUntouched("a cancel");
        await vi.waitUntil(() => !lives(cancelled.worker), 60_000);
        expect(lives(cancelled.held)).toBe(false);
        restore();
      }

      const killed = await hang(place);
      expect(pids.filter(lives)).toEqual([]);
      process.kill(killed.worker, "SIGKILL");
      expect(resultOf(MODE, await killed.ended)).toMatchObject({ status: "blocked", exit: 1 });
      await vi.waitFor(() => expectUntouched("a kill"), 20_000);
      await vi.waitUntil(() => !repo.has(`${RUNS}/${id()}/checkout/placed`), 60_000);
      pids.push(killed.held);
    }

    gates.set("none");
    const result = resultOf(MODE, await goOn().ended);
    expect(result).toMatchObject({ status: "fixed", exit: 0 });
    expect(repo.git("diff", "--name-only", head, result.branch)).toBe(`${source}\n${testFile}`);
    expect(repo.git("rev-parse", `${result.branch}^`)).toBe(head);
    if (flags.length > 0) expect(workOf(repo)).toEqual(before);
    else expect(usersPart(workOf(repo))).toEqual(usersPart(before));
    expect(agents.calls().map(({ step }) => step)).toEqual([
      "investigate",
      "diagnose",
      "diagnose",
      "write-test",
      "fix",
    ]);
    expect(pids.filter(lives)).toEqual([]);
    expect(repo.git("worktree", "list").split("\n")).toHaveLength(1);
    expect(remoteRefs()).toBe(`main ${head}`);
  },
);
