import { counted } from "@whytrail/history/wording";
import type { Turn } from "../../../engine/turn.ts";
import type { Role } from "../../../prompt/role.ts";
import type { Edited, Verdict, Work } from "../../gate.ts";
import type { Finding, Round } from "../../schema.ts";
import { fixProblem, fixText } from "../fix.ts";
import { withoutMachine } from "../machine.ts";
import { findingsText, mergeFindings, mustFix } from "./findings.ts";
import { REVIEW, type Review } from "./replies.ts";

const MAX_REVIEW_ROUNDS = 3;

export type Material = Record<string, string | undefined>;

/** What is under review, read afresh in each round. */
export interface Subject {
  material: Material;
  files: string[];
  /** Why there is nothing to review. */
  lacking?: string | undefined;
}

export interface Opinion {
  role: Role;
  turn: Turn<Review>;
  /** What code concludes from the reply, beyond the findings that it lists. */
  implied?: Review["findings"] | undefined;
}

export interface ReviewLoop {
  subject(work: Work): Promise<Subject>;
  review(work: Work, material: Material): Promise<Opinion[]>;
  fix(work: Work, findings: Finding[], subject: Subject): Promise<Edited<unknown>[]>;
}

export const reviewedBy =
  (role: Role): ReviewLoop["review"] =>
  async (work, material) => [{ role, turn: await work.ask(role.name, { role, material, reply: REVIEW }) }];

/** No fix follows the last review, since nobody would review it. */
export function afterReview(round: number, open: number, mayFix: boolean): "pass" | "fix" | "fail" {
  if (open === 0) return "pass";
  return mayFix && round < MAX_REVIEW_ROUNDS ? "fix" : "fail";
}

/** Reviewers and their errors may quote absolute paths, and the verdict is committed. */
export async function reviewLoop(work: Work, loop: ReviewLoop): Promise<Verdict> {
  const { reason, findings, ...rest } = await reviewUntilEnd(work, loop);
  const portable = findings?.map((one) => ({ ...one, text: withoutMachine(one.text, work.run) }));
  return { ...rest, reason: withoutMachine(reason, work.run), findings: portable };
}

async function reviewUntilEnd(work: Work, loop: ReviewLoop): Promise<Verdict> {
  const rounds: Round[] = [];
  const history: string[] = [];
  let lastProblem: string | undefined;
  for (let round = 1; ; round++) {
    const here = work.within(`round-${round}`);
    const subject = await loop.subject(here);
    if (subject.lacking) return { passed: false, reason: subject.lacking, rounds };
    const opinions = await loop.review(here, {
      ...subject.material,
      "Earlier findings": history.join("\n\n"),
    });
    const findings = mergeFindings(opinions.flatMap(findingsOf), subject.files);
    const by = [...new Set(opinions.flatMap(({ turn }) => (turn.ok ? turn.agent : [])))];
    const missing = opinions.flatMap(({ role, turn }) =>
      turn.ok ? [] : `No review came from ${role.name} (${turn.agent}): ${turn.reason}`,
    );
    // Such a round is not listed: its count would read as a review with fewer faults.
    if (missing.length > 0) {
      const reason = `${missing.join("\n")}\nCheck the agent with \`whytrail agents test\`, then run the gate again.`;
      return { passed: false, reason, findings, rounds, by };
    }
    const open = mustFix(findings);
    rounds.push({ round, failures: open.length });
    const next = afterReview(round, open.length, work.mayFix);
    if (next === "pass")
      return {
        passed: true,
        reason: `Review ${round} found nothing that must be fixed.`,
        findings,
        rounds,
        by,
      };
    const found = counted(open.length, "must-fix finding");
    if (next === "fail") {
      const when = round > 1 ? `still open after ${round} reviews, which is the limit` : "open";
      const reason = `${found} ${open.length === 1 ? "is" : "are"} ${when}. Fix what is listed, then run the gate again.`;
      return {
        passed: false,
        reason: lastProblem ? `${reason} About the last fix: ${lastProblem}` : reason,
        findings,
        rounds,
        by,
      };
    }
    work.show({
      reason: `Review ${round} of ${MAX_REVIEW_ROUNDS}: fixing ${found}.`,
      findings,
      rounds: [...rounds],
    });
    const fixes = await loop.fix(here, open, subject);
    lastProblem = fixes.map(fixProblem).find(Boolean);
    history.push(
      `Must-fix in review ${round}:\n${findingsText(open)}\n${fixes.map((one) => `A fixer followed. ${fixText(one)}`).join("\n")}`,
    );
  }
}

function findingsOf({ role, turn, implied = [] }: Opinion): Finding[] {
  return turn.ok
    ? [...turn.value.findings, ...implied].map((finding) => ({ ...finding, by: [role.name] }))
    : [];
}
