import { pullRequestMarkdown } from "@whytrail/search";
import { fail, ok, type Result, UserError } from "@whytrail/system";
import { MAX_MENDS, writeDeliverables } from "../authors/write.ts";
import type { Material, Work } from "../gate.ts";
import { blockedBy } from "../run/chain.ts";
import { type PhaseRun, verbatimStep, withinStep } from "../run/phase-run.ts";
import { judgeDeliverables } from "../run/run-gate.ts";
import { findBase } from "../state/base.ts";
import { workflowStatus } from "../status/workflow-status.ts";
import { addSuggestions } from "./suggestions.ts";

/** Has pr.md written, and mended until it passes the checks of a deliverable. */
export async function writeText(phaseRun: PhaseRun): Promise<Result> {
  const material = (work: Work) => materialFor(phaseRun, work);
  const written = await writeDeliverables(withinStep(phaseRun, "write"), { material });
  if (!written.ok) return written;
  for (let mends = 0; ; mends++) {
    const go = withinStep(phaseRun, `go-${mends + 1}`);
    await verbatimStep(go, "suggestions", () => addSuggestions(phaseRun));
    const failure = await judgeDeliverables(go);
    if (!failure) return ok();
    const { reason } = blockedBy(failure);
    if (mends === MAX_MENDS) return fail(reason);
    const mended = await writeDeliverables(go, { failure, material });
    if (!mended.ok) return fail(`${reason} ${mended.reason}`);
  }
}

async function materialFor({ run, located }: PhaseRun, work: Work): Promise<Material> {
  const gates = await work.step("gates", async () => {
    const { phases } = await workflowStatus(run.home, located, { ownRun: run.id });
    return phases
      .filter(({ name }) => name !== "pr")
      .flatMap(({ name, gates }) =>
        gates.map((gate) => `- ${name}, ${gate.title}: ${gate.state}. ${gate.reason}`),
      );
  });
  const { explainBranch } = await import("@whytrail/search");
  const decisions = await work.step("decisions", async () =>
    explainBranch(run.cwd, await findBase(located), { partial: true }).then(
      pullRequestMarkdown,
      (error: unknown) =>
        error instanceof UserError ? `They could not be read. ${error.message}` : Promise.reject(error),
    ),
  );
  return {
    "spec.md": await work.read("spec", "spec.md"),
    "plan.md": await work.read("plan", "plan.md"),
    "The branch's recorded decisions": decisions,
    "The gates": gates.join("\n"),
    "The changes to the code": (await work.changes("changes")).diff,
  };
}

/** The first heading is the title. Comments are advice from the template. */
export function titleAndBody(text: string): { title: string; body: string } {
  const shown = text.replace(/^<!--(?:(?!<!--)[\s\S])*?-->\n*/gm, "").trim();
  const [first = "", ...rest] = shown.split("\n");
  return { title: first.replace(/^#\s*/, ""), body: rest.join("\n").replace(/^=+\n/, "").trim() };
}
