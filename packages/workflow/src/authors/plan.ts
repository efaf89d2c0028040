import { answerId } from "@whytrail/search/answer";
import type { Result } from "@whytrail/system";
import { beginWork, type PhaseRun, verbatimStep } from "../run/phase-run.ts";
import { blankDeliverables } from "../work/authorship.ts";
import { briefingOnWork } from "../work/briefing.ts";
import { PLANNER } from "./prompts/planner.ts";
import { readHandoff, replyWithOrders, writeDeliverables } from "./write.ts";

/**
 * A spec seldom names code, so some past decisions are found only by the files and the names in the finished plan. If
 * there are any, the planner gets one more turn to take them into account.
 */
export async function writePlan(phaseRun: PhaseRun): Promise<Result> {
  const { run, located } = phaseRun;
  const bearing = async () => (await briefingOnWork(phaseRun)).entries.map(({ id }) => id);
  const { files, told } = await verbatimStep(phaseRun, "told", async () => {
    const files = blankDeliverables(located, "plan");
    return { files, told: files.includes("plan.md") ? await bearing() : undefined };
  });
  const written = await writeDeliverables(phaseRun);
  if (!written.ok || !told) return written;
  const missed = await verbatimStep(phaseRun, "missed", async () =>
    (await bearing()).filter((id) => !told.includes(id)),
  );
  if (missed.length === 0) return written;

  const work = beginWork(
    phaseRun,
    "reconsider",
    "Checking the plan against the past decisions behind its code",
  );
  const paths = files.map((file) => `${located.folder}/${file}`);
  const orders = `The plan was written without these past entries, which bear on the code that it names: ${missed.map(answerId).join(", ")}. Where it goes against one, change it, or say by id which it overturns and why. Otherwise change nothing. You may edit only ${paths.join(", ")}.`;
  const [edited] = await work.edit("turn", [
    {
      role: PLANNER,
      material: { ...(await readHandoff(work)), "The plan": await work.read("plan", "plan.md") },
      reply: replyWithOrders(orders),
      may: (path) => paths.includes(path),
    },
  ]);
  // The plan's reviewers are given the same entries, so this blocks nothing.
  if (!edited?.turn.ok) run.say("The planner did not get to check the plan against them.");
  return written;
}
