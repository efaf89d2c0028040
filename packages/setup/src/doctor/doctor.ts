import { requireInitialised, whyUncommittable } from "@whytrail/capture";
import { findRepo, type Repo } from "@whytrail/git";
import { CONFIG_FILE, projectRedactor, readConfig, unknownKeys } from "@whytrail/history";
import { createRedactor, type Redactor } from "@whytrail/redact";
import { isMeaningOn } from "@whytrail/search";
import { errorMessage } from "@whytrail/system";
import { agentsCheck } from "./agents.ts";
import { type CheckFinding, type CheckResult, type DoctorCheck, passed } from "./check.ts";
import { captureCheck, faultsCheck, indexCheck, linesCheck, pendingCheck, trailersCheck } from "./history.ts";
import { hooksCheck, hooksState } from "./hooks.ts";
import { meaningCheck } from "./meaning.ts";
import { modelsCheck } from "./models.ts";
import { notesCheck } from "./notes.ts";
import { packagesCheck } from "./packages.ts";

export type { CheckResult } from "./check.ts";

const setupCheck: DoctorCheck = {
  id: "setup",
  title: "Set-up",
  async run(repo) {
    const hasContext = await requireInitialised(repo).then(
      () => true,
      () => false,
    );
    if (!hasContext)
      return { status: "fail", summary: "This branch has no .context/.", advice: "Run `whytrail init`." };
    const unknown = unknownKeys(readConfig(repo));
    const blocker = await whyUncommittable(repo, false);
    if (blocker) return { status: "warn", summary: `Entries stay on this machine, because ${blocker}.` };
    if (unknown.length > 0) {
      const advice = "Correct the spelling, or update whytrail if a later release reads them.";
      return {
        status: "warn",
        summary: `${CONFIG_FILE} has keys that are passed over: ${unknown.join(", ")}.`,
        advice,
      };
    }
    return passed(`.context/ is there, and ${CONFIG_FILE} is valid.`);
  },
};

/** These need a branch that is set up, with a config that can be read. */
const LATER_CHECKS = [
  hooksCheck,
  captureCheck,
  pendingCheck,
  notesCheck,
  trailersCheck,
  linesCheck,
  indexCheck,
  faultsCheck,
  packagesCheck,
];

/** Checks that capture works. It changes nothing but the index. */
export async function doctor(cwd: string): Promise<CheckResult[]> {
  const repo = await findRepo(cwd);
  const setup = await runCheck(repo, setupCheck, createRedactor());
  const redactor = setup.status === "fail" ? createRedactor() : projectRedactor(repo);
  const results = [setup];
  const later =
    setup.status === "fail" ? [] : [...LATER_CHECKS, ...(isMeaningOn(repo) ? [meaningCheck] : [])];
  for (const check of [...later, agentsCheck, modelsCheck]) {
    results.push(await runCheck(repo, check, redactor));
  }
  return results;
}

async function runCheck(
  repo: Repo,
  { id, title, run }: DoctorCheck,
  redactor: Redactor,
): Promise<CheckResult> {
  let finding: CheckFinding;
  try {
    finding = await run(repo);
  } catch (error) {
    finding = { status: "fail", summary: errorMessage(error) };
  }
  return { id, title, ...redactor.value(finding, new Set(["status"])) };
}

/** A value to poll: it changes whenever the checks of the hooks, their log or the packagers may give another result. */
export async function setupState(repo: Repo): Promise<unknown> {
  return [await hooksState(repo), await faultsCheck.run(repo), await packagesCheck.run(repo)];
}

export async function isSetUp(repo: Repo): Promise<boolean> {
  return (await runCheck(repo, setupCheck, createRedactor())).status !== "fail";
}
