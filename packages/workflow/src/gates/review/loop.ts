import type { Role, Turn } from "@whytrail/engine";
import { counted } from "@whytrail/system/wording";
import type { EditResult, GateVerdict, Material, Work } from "../../gate.ts";
import type { GateFinding, GateRound } from "../../schema.ts";
import { fixText, whyFixNotKept } from "../fix.ts";
import { withoutMachinePaths } from "../local-paths.ts";
import { findingsList, mergeFindings, mustFix } from "./findings.ts";
import { REVIEW, type ReviewReply } from "./replies.ts";

const MAX_REVIEW_ROUNDS = 3;
export const EARLIER_TITLE = "Earlier findings";
export const SUGGESTED_TITLE = "Suggestions that are kept already, and need no repeating";

/** What is under review, read afresh in each round. */
export interface ReviewSubject {
  material: Material;
  files: string[];
  /** Why there is nothing to review. */
  lacking?: string | undefined;
}

export interface Opinion {
  role: Role;
  turn: Turn<ReviewReply>;
  /** What code concludes from the reply, beyond the findings that it lists. */
  implied?: ReviewReply["findings"] | undefined;
  /** The lenses that it stands for, when it is from a joint review. */
  covers?: readonly Role[] | undefined;
}

export interface ReviewLoop {
  subject(work: Work): Promise<ReviewSubject>;
  review(work: Work, material: Material): Promise<Opinion[]>;
  fix(work: Work, findings: GateFinding[], subject: ReviewSubject): Promise<EditResult<unknown>[]>;
}

export const reviewedBy =
  (role: Role): ReviewLoop["review"] =>
  async (work, material) => [{ role, turn: await work.ask(role.name, { role, material, reply: REVIEW }) }];

/** No fix follows the last review, since nobody would review it. */
export function afterReview(round: number, open: number, mayFix: boolean): "pass" | "fix" | "fail" {
  if (open === 0) return "pass";
  return mayFix && round < MAX_REVIEW_ROUNDS ? "fix" : "fail";
}

/** Reviews and fixes in rounds. The verdict is committed, so absolute paths that reviewers quote are taken out. */
export async function reviewLoop(work: Work, loop: ReviewLoop): Promise<GateVerdict> {
  const past: EarlierRounds = { rounds: [], mended: [], told: [] };
  const { reason, findings, ...rest } = await reviewUntilEnd(work, loop, past);
  const portable = (one: GateFinding): GateFinding => ({
    ...one,
    text: withoutMachinePaths(one.text, work.run),
  });
  return {
    ...rest,
    reason: withoutMachinePaths(reason, work.run),
    findings: findings?.map(portable),
    rounds: past.rounds,
    mended: past.mended.map(portable),
  };
}

/** The reviews so far. `told` is the account of them in the next reviewer's prompt. */
interface EarlierRounds {
  rounds: GateRound[];
  mended: GateFinding[];
  told: string[];
}

interface Reviewed {
  findings: GateFinding[];
  by: string[];
  /** Why a reviewer is missing from it. */
  missing?: string[];
  isJoint?: boolean;
}

async function reviewUntilEnd(work: Work, loop: ReviewLoop, past: EarlierRounds): Promise<GateVerdict> {
  const { objections } = work;
  // Content that has been faulted is not reviewed again until it changes, or a pass would be a matter of luck.
  let lastReview: Reviewed | undefined = objections?.stand ? objections : undefined;
  if (objections && !lastReview)
    past.told.push(`Must-fix in an earlier review:\n${findingsList(objections.findings)}`);
  let lastProblem: string | undefined;
  for (let round = 1; ; round++) {
    const here = work.within(`round-${round}`);
    const subject = await loop.subject(here);
    if (subject.lacking) return { passed: false, reason: subject.lacking };
    const { findings, by, missing = [], isJoint } = lastReview ?? (await review(here, loop, subject, past));
    // A round that lacks a reviewer is not listed: its count would read as a review with fewer faults.
    if (missing.length > 0) return { passed: false, reason: missing.join("\n"), findings, by };
    const open = mustFix(findings);
    past.rounds.push({ round, failures: open.length });
    const next = afterReview(round, open.length, work.mayFix);
    if (next === "pass") {
      const how = isJoint ? " The change is small, so one reviewer covered several lenses." : "";
      return {
        passed: true,
        reason: `Review ${round} found nothing that must be fixed.${how}`,
        findings,
        by,
      };
    }
    if (next === "fail") return { passed: false, reason: failText(open, round, lastProblem), findings, by };
    const reason = `Review ${round} of ${MAX_REVIEW_ROUNDS}: fixing ${counted(open.length, "must-fix finding")}.`;
    work.show({ reason, findings, rounds: [...past.rounds] });
    const material = { ...subject.material, "What went wrong with the last fix": lastProblem };
    const fixes = await loop.fix(here, open, { ...subject, material });
    lastProblem = fixes.map(whyFixNotKept).find(Boolean);
    lastReview = fixes.every(({ changed }) => changed.length === 0) ? { findings, by } : undefined;
    const blocked = lastReview && fixes.find(({ turn }) => !turn.ok && turn.isBlocked);
    if (blocked) return { passed: false, reason: failText(open, 1, whyFixNotKept(blocked)), findings, by };
    if (lastReview) continue;
    past.mended.push(...open);
    past.told.push(
      `Must-fix in review ${round}:\n${findingsList(open)}\n${fixes.map((one) => `A fixer followed. ${fixText(one)}`).join("\n")}`,
    );
  }
}

async function review(
  work: Work,
  loop: ReviewLoop,
  subject: ReviewSubject,
  { told }: EarlierRounds,
): Promise<Reviewed> {
  const { suggested } = work.reviews;
  const opinions = await loop.review(work, {
    ...subject.material,
    [EARLIER_TITLE]: told.join("\n\n"),
    [SUGGESTED_TITLE]: findingsList(mergeFindings(suggested, subject.files)),
  });
  const listed = opinions.flatMap((opinion) => findingsOf({ ...opinion, implied: [] }));
  suggested.push(...listed.filter(({ severity }) => severity === "suggestion"));
  // No fixer is given a suggestion, so one from an earlier round still stands.
  const kept = suggested.filter(({ by }) => opinions.some(({ role }) => by.includes(role.name)));
  return {
    findings: mergeFindings([...opinions.flatMap(findingsOf), ...kept], subject.files),
    by: [...new Set(opinions.flatMap(({ turn }) => (turn.ok ? turn.agent : [])))],
    missing: missingFrom(opinions),
    isJoint: opinions.some(({ covers }) => covers),
  };
}

function missingFrom(opinions: readonly Opinion[]): string[] {
  const lines = opinions.flatMap(({ role, turn }) =>
    turn.ok ? [] : `No review came from ${role.name} (${turn.agent}): ${turn.reason}`,
  );
  if (lines.length === 0) return [];
  const hasFailed = opinions.some(({ turn }) => !turn.ok && !turn.isBlocked);
  const remedy = hasFailed ? "Check the agent with `whytrail agents test`" : "Remove what blocks it";
  return [...lines, `${remedy}, then run the gate again.`];
}

function failText(open: readonly GateFinding[], round: number, lastProblem: string | undefined): string {
  const when = round > 1 ? `still open after ${round} rounds, which is the limit` : "open";
  const reason = `${counted(open.length, "must-fix finding")} ${open.length === 1 ? "is" : "are"} ${when}. Fix what is listed, then run the gate again.`;
  return lastProblem ? `${reason} About the last fix: ${lastProblem}` : reason;
}

function findingsOf({ role, turn, implied = [] }: Opinion): GateFinding[] {
  return turn.ok
    ? [...turn.value.findings, ...implied].map((finding) => ({ ...finding, by: [role.name] }))
    : [];
}
