import { developTasks } from "./authors/dev.ts";
import { MAX_MENDS, mendCode, writeDeliverables } from "./authors/write.ts";
import { type ChainEnding, runChain } from "./chain.ts";
import { commitWork } from "./publish/commit.ts";
import { publish, shareEnding } from "./publish/index.ts";
import type { Ending } from "./run-schema.ts";
import { PHASES } from "./schema.ts";
import { below, namesStep, type Stage, standingOf } from "./stage.ts";
import { advance } from "./state/advance.ts";
import { isCleared } from "./state/rules.ts";
import { reopen } from "./state/store.ts";
import { openDeliverables } from "./work/authorship.ts";

/** Has agents work from the workflow's phase on, until a person is needed. */
export async function conduct(first: Stage): Promise<Ending> {
  let { located } = first;
  for (;;) {
    const { phase } = located.workflow;
    const stage = below({ ...first, located }, phase, phase);
    const ending =
      (await catchUp(below(stage, "earlier"))) ?? (await (phase === "pr" ? propose : complete)(stage));
    if (ending) return ending;
    const workflow = await namesStep(stage, "advance", async () => {
      const now = reopen(located);
      // The phase may have advanced already, if the process was killed before this step was logged.
      const asker = { ownRun: stage.run.id };
      const next = now.workflow.phase === phase ? await advance(stage.run.home, now, asker) : now;
      return { ...next.workflow, goal: located.workflow.goal };
    });
    located = { ...located, workflow };
    if (workflow.status === "done") return shareEnding(below({ ...stage, located }, "ending"));
  }
}

/** The work is committed first, since that is how its decisions get into the branch's history. */
async function propose(stage: Stage): Promise<Ending | undefined> {
  const committed = await commitWork(below(stage, "commit"), "work");
  if (!committed.ok) return { phase: "pr", outcome: "blocked", reason: committed.reason };
  // A hook may have formatted the files.
  return (await catchUp(below(stage, "committed"))) ?? publish(stage);
}

/** Earlier phases whose content has changed since are judged again. */
async function catchUp(stage: Stage): Promise<Ending | undefined> {
  for (const phase of PHASES.slice(0, PHASES.indexOf(stage.phase))) {
    const earlier = below(stage, phase, phase);
    const { gates, approval } = await standingOf(earlier, "standing");
    const open = gates.filter((gate) => !isCleared(gate));
    // The test chain reruns dev's phase gate, once its loop has mended the code.
    const isLeftToTest =
      stage.phase === "test" && phase === "dev" && open.every(({ name }) => name === "phase");
    if (isLeftToTest || (open.length === 0 && (approval ?? "approved") === "approved")) continue;
    const ending = await complete(earlier);
    if (ending) return ending;
  }
  return undefined;
}

/** Writes a phase's work and passes its gates. Gives why the run has to stop, or undefined if it may go on. */
async function complete(stage: Stage): Promise<Ending | undefined> {
  const { phase } = stage;
  const before = await standingOf(stage, "before");
  // Nothing is written for an earlier phase: what agents left open there, a person has done.
  if (phase === stage.located.workflow.phase && !before.gates.every(isCleared)) {
    const written = await (phase === "dev" ? developTasks(stage) : writeDeliverables(below(stage, "write")));
    if (!written.ok) return { phase, outcome: "blocked", reason: written.reason };
  }
  const { failure, ...ending } = await passChain(stage);
  if (ending.outcome !== "passed") return ending;
  const { approval = "approved" } = await standingOf(stage, "after");
  if (approval === "approved") return undefined;
  const reason = `${ending.reason} Read the ${phase} in ${stage.located.folder}, and approve it.`;
  return { phase, outcome: "needs-approval", reason };
}

async function passChain(stage: Stage): Promise<ChainEnding> {
  const { located, phase } = stage;
  const isCodePhase = phase === "dev" || phase === "test";
  for (let mends = 0; ; mends++) {
    const go = below(stage, `go-${mends + 1}`);
    const mayFix =
      isCodePhase || (await namesStep(go, "open", () => openDeliverables(located, phase))).length > 0;
    const ending = await runChain(go, mayFix);
    const { failure } = ending;
    const findings = failure?.findings?.filter(({ severity }) => severity === "must-fix") ?? [];
    // No edit helps against a refused command, or a reviewer that gave no reply.
    const isInFiles = findings.length > 0 && stage.refusals.length === 0;
    if (failure?.gate !== "phase" || !isInFiles || !mayFix || mends === MAX_MENDS) return ending;
    const mend = below(go, "mend");
    const mended = await (isCodePhase ? mendCode(mend, failure) : writeDeliverables(mend, { failure }));
    if (!mended.ok) return { ...ending, reason: `${ending.reason} ${mended.reason}` };
  }
}
