import { pathDigest, type Turn } from "@whytrail/engine";
import { DIFF_TITLE, type Material, type Work } from "../../gate.ts";
import { CODE_REVIEWER } from "../../prompts/code-reviewer.ts";
import { CONFORMANCE_REVIEWER } from "../../prompts/conformance-reviewer.ts";
import { DATA_SIMULATOR } from "../../prompts/data-simulator.ts";
import { DEAD_CODE_REVIEWER } from "../../prompts/dead-code-reviewer.ts";
import { INTEGRATION_REVIEWER } from "../../prompts/integration-reviewer.ts";
import type { Lens } from "../../prompts/lens.ts";
import { ROBUSTNESS_REVIEWER } from "../../prompts/robustness-reviewer.ts";
import { STANDARDS_REVIEWER } from "../../prompts/standards-reviewer.ts";
import { TASTE_REVIEWER } from "../../prompts/taste-reviewer.ts";
import type { GateFinding } from "../../schema.ts";
import { chainOf } from "../../state/chain-config.ts";
import type { GateName } from "../../state/gate-table.ts";
import { changedSince, judgedNow, watchedBy } from "../../state/judged.ts";
import { objectionsIn } from "../../state/objections.ts";
import { readPhaseRecord } from "../../state/store.ts";
import { locatedOf } from "../own-files.ts";
import { deadCodeTool } from "./dead-code.ts";
import { findingsList, mustFix } from "./findings.ts";
import { type JointResult, jointReply } from "./joint-reply.ts";
import { EARLIER_TITLE, type Opinion, SUGGESTED_TITLE } from "./loop.ts";
import { earlierFixtures, type Fixture, type ReviewReply } from "./replies.ts";
import { codeSubject } from "./subject.ts";

/** About 400 lines. Beyond that, each lens gets a reviewer's whole attention. */
const SMALL_DIFF_BYTES = 20 * 1024;
const DOCUMENTS = ["spec.md", "plan.md", "use-cases.md", "non-functional-design.md", "test-cases.json"];

export const QUALITY_LENSES = [
  STANDARDS_REVIEWER,
  TASTE_REVIEWER,
  ROBUSTNESS_REVIEWER,
  DEAD_CODE_REVIEWER,
  INTEGRATION_REVIEWER,
];
export const LENSES = [CONFORMANCE_REVIEWER, DATA_SIMULATOR, ...QUALITY_LENSES];

export interface LensOpinion extends Opinion {
  turn: Turn<ReviewReply & { fixtures?: Fixture[] | undefined }>;
}

/**
 * One call reviews a small change for all of dev's open gates. This gives a gate its lenses' parts of that review, and
 * the gate asks each remaining lens separately. `given` is the material that it would send them.
 */
export async function jointOpinions(outer: Work, gate: GateName, given: Material): Promise<LensOpinion[]> {
  const { run, reviews } = outer;
  const work = outer.within("joint");
  // A project that chose a role's agent or prompt wants that one asked.
  const joinable = LENSES.filter(({ name }) => run.config.roles?.[name] === undefined);
  const own = joinable.filter((lens) => lens.gate === gate);
  const last = reviews.joint;
  if (own.length === 0) return [];
  reviews.joint = undefined;
  if (reviews.isJointUnusable || Buffer.byteLength(given[DIFF_TITLE] ?? "") > SMALL_DIFF_BYTES) return [];
  const { judged, open, objections } = await work.step("open", () => openGates(work));
  const { material } = await codeSubject(work, DOCUMENTS);
  const content = pathDigest(JSON.stringify([judged, material]));
  if (last?.content === content && own.every((lens) => last.lenses.includes(lens))) {
    reviews.joint = last;
    return own.map((lens) => lensOpinion(last, lens));
  }
  const lenses = joinable.filter((lens) => lens.gate === gate || open.includes(lens.gate));
  if (lenses.length < 2) return [];
  const untold = [...objections, ...mustFix(jointFindings(last))].filter(
    ({ text }) => !given[EARLIER_TITLE]?.includes(text.trim()),
  );
  const tool = lenses.includes(DEAD_CODE_REVIEWER) ? await deadCodeTool(work) : undefined;
  const turn = await work.ask("ask", {
    role: CODE_REVIEWER,
    material: {
      ...material,
      "The tool's report": await tool?.report(work),
      [EARLIER_TITLE]: [given[EARLIER_TITLE], findingsList(untold)].filter(Boolean).join("\n"),
      [SUGGESTED_TITLE]: given[SUGGESTED_TITLE],
      ...earlierFixtures(last?.turn.value.fixtures ?? []),
    },
    reply: jointReply(lenses),
  });
  if (!turn.ok) {
    if (turn.isBlocked) return [{ role: CODE_REVIEWER, turn, covers: own }];
    // A weaker model may still manage one lens at a time.
    reviews.isJointUnusable = true;
    run.say("No joint review came, so each reviewer is asked alone.");
    return [];
  }
  const joint = { content, lenses, turn };
  reviews.joint = joint;
  // The next gate may never see this review, if a fix comes first.
  reviews.suggested.push(...jointFindings(joint).filter(({ severity }) => severity === "suggestion"));
  return own.map((lens) => lensOpinion(joint, lens));
}

export const isCovered = (lens: Lens, shares: readonly LensOpinion[]): boolean =>
  shares.some(({ covers }) => covers?.includes(lens));

export function jointFindings(joint: JointResult | undefined): GateFinding[] {
  return (joint?.lenses ?? []).flatMap(({ key, name }) =>
    (joint?.turn.value.findings ?? []).flatMap(({ lens, ...finding }) =>
      lens === key ? { ...finding, by: [name] } : [],
    ),
  );
}

function lensOpinion({ turn }: JointResult, role: Lens): LensOpinion {
  const { findings, summaries, fixtures } = turn.value;
  const own = findings.filter(({ lens }) => lens === role.key);
  return {
    role,
    covers: [role],
    turn: { ...turn, value: { findings: own, summary: summaries[role.key] ?? "", fixtures } },
  };
}

/** The gates that would ask a model about the content as it is, and their last must-fix findings. */
async function openGates(work: Work) {
  const located = locatedOf(work);
  const { gates } = readPhaseRecord(located, "dev");
  const judged = await judgedNow(located, "dev", "conformance");
  const open = chainOf(work.run.config, "dev").filter((name) => {
    const last = gates[name];
    if (name === "phase" || !last) return name !== "phase";
    const watched = watchedBy(work.workflow, "dev", name);
    const hasChanged = changedSince(last.judged, judged).some((subject) => watched.includes(subject));
    return hasChanged || (last.status === "failed" && objectionsIn(name, last).length === 0);
  });
  return {
    judged,
    open,
    objections: open.flatMap((name) =>
      gates[name]?.status === "failed" ? objectionsIn(name, gates[name]) : [],
    ),
  };
}
