import { jsonReply } from "@whytrail/engine";
import { oneLine } from "@whytrail/system/wording";
import * as z from "zod/mini";
import { phaseFiles } from "../../deliverables/summary.ts";
import { DIFF_TITLE, type GateVerdict, type Work } from "../../gate.ts";
import { AUTHENTICITY } from "../../prompts/authenticity.ts";
import { gateFindingSchema, WORKFLOW_PHASES } from "../../schema.ts";
import { changedSince, judgedNow } from "../../state/judged.ts";
import { BY_AUTHENTICITY } from "../../state/objections.ts";
import { isBefore, readPhaseRecord } from "../../state/store.ts";
import { withoutMachinePaths } from "../local-paths.ts";
import { locatedOf } from "../own-files.ts";
import { findingsList, mergeFindings } from "../review/findings.ts";
import { readFiles } from "./documents.ts";
import { checkVerdict } from "./outcome.ts";

const MAX_LISTED = 200;
const LONGEST_LINE = 300;
/** The documents that code is compared with: each task needs code, and each case must check what its title says. */
const WITH_CODE = ["plan.md", "test-cases.json"];

export const AUTHENTICITY_REPLY = jsonReply(
  z.object({
    authentic: z.boolean(),
    findings: z
      .array(z.pick(gateFindingSchema, { text: true, file: true, line: true }))
      .check(z.maxLength(50)),
  }),
  ({ authentic, findings }) =>
    authentic || findings.some(({ text }) => text.trim())
      ? undefined
      : "it does not say what is not authentic",
  ({ findings }) => findings.length === 0,
);

/** Has a model look for stubs and invented evidence. `checked` is what the automatic checks showed. Any finding fails the gate. */
export async function reviewAuthenticity(work: Work, checked: string): Promise<GateVerdict> {
  const { phase } = work;
  const earlier = await work.step("earlier", () => earlierGates(work));
  // The engine has just run the cases itself, so no claim is left for a model to doubt.
  if (phase === "test" && earlier.reviewedBy.length > 0 && !work.objections) {
    const reason = `${checked} This code and these cases passed the authenticity review in dev.`;
    return { passed: true, reason, by: earlier.reviewedBy };
  }
  const files = phase === "dev" || phase === "test" ? WITH_CODE : phaseFiles(phase);
  const read = await readFiles(work, files);
  const changes = isBefore(phase, "dev") ? undefined : await work.changes("changes");
  const turn = await work.ask("review", {
    role: AUTHENTICITY,
    material: {
      "What the engine checked": [...(phase === "pr" ? earlier.lines : []), checked].join("\n"),
      ...Object.fromEntries(files.map((file) => [`${work.folder}/${file}`, read(file)])),
      ...(phase === "pr" && earlier.reviewedBy.length > 0
        ? {
            "The changed files, which passed this review in dev": changes?.files
              .slice(0, MAX_LISTED)
              .join("\n"),
          }
        : { [DIFF_TITLE]: changes?.diff }),
      "Earlier findings": work.objections && findingsList(work.objections.findings),
    },
    reply: AUTHENTICITY_REPLY,
  });
  if (!turn.ok) {
    const what = turn.isBlocked ? "could not be done" : "gave no usable reply";
    const why = withoutMachinePaths(turn.reason, work.run);
    return { passed: false, reason: `The authenticity review ${what}. ${why} Run the gate again.` };
  }
  const by = [turn.agent];
  const faults = mergeFindings(
    turn.value.findings.map((finding) => ({ ...finding, severity: "must-fix", by: [BY_AUTHENTICITY] })),
    [...files.map((file) => `${work.folder}/${file}`), ...(changes?.files ?? [])],
  );
  if (faults.length === 0)
    return { passed: true, reason: `${checked} The authenticity review found nothing.`, by };
  const verdict = checkVerdict(work, { faults, facts: [] });
  return { ...verdict, reason: `The authenticity review failed. ${verdict.reason}`, by };
}

/** How the earlier gates ended, and the agents that found the code and the cases authentic as they are now. */
async function earlierGates(work: Work): Promise<{ lines: string[]; reviewedBy: string[] }> {
  if (!isBefore("dev", work.phase)) return { lines: [], reviewedBy: [] };
  const located = locatedOf(work);
  const lines = WORKFLOW_PHASES.filter((phase) => isBefore(phase, work.phase)).flatMap((phase) =>
    Object.entries(readPhaseRecord(located, phase).gates).map(([name, { status, reason }]) =>
      oneLine(
        `${phase}, ${name}: ${status}. ${name === "phase" && isBefore(phase, "dev") ? "" : reason}`,
        LONGEST_LINE,
      ),
    ),
  );
  const dev = readPhaseRecord(located, "dev").gates.phase;
  const isSame =
    dev?.status === "passed" &&
    changedSince(dev.judged, await judgedNow(located, "dev", "approval")).length === 0;
  return { lines, reviewedBy: isSame ? dev.by : [] };
}
