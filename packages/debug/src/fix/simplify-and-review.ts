import { hasNoMustFix, jsonReply } from "@whytrail/engine";
import { type DebugContext, showProgress } from "../context.ts";
import { FIX_REVIEWER } from "../prompts/fix-reviewer.ts";
import { reviewReply, simplifyReply } from "../prompts/replies.ts";
import { SIMPLIFIER } from "../prompts/simplifier.ts";
import { reviewText } from "../text/sections.ts";
import { testsText } from "../text/sentences.ts";
import { takeOptionalTurn } from "../turns.ts";
import { inspectChanges } from "./inspect-changes.ts";
import { type VerifiedFix, verifyFix } from "./verify.ts";

/** The simpler fix if it passes all that the first did, else the first. */
export async function simplifyFix(
  debugging: DebugContext,
  fix: VerifiedFix,
  findings: string,
): Promise<VerifiedFix> {
  const { record } = debugging;
  const keepFirst = (state: "dropped" | "unchanged", reason: string): VerifiedFix => {
    record.simplification = { state, reason };
    return fix;
  };
  const turn = await takeOptionalTurn(debugging, "simplify", {
    role: SIMPLIFIER,
    step: "simplify",
    access: "write",
    reply: jsonReply(simplifyReply),
    tree: fix.tree,
    material: { "The diagnosis": findings, "The fix": fix.attempt.diff },
  });
  if (!turn.ok) return keepFirst("dropped", turn.reason);
  const { tree } = turn;
  if (tree === fix.tree) return keepFirst("unchanged", "The agent changed nothing.");
  const {
    tests,
    others,
    weakening,
    reproEdits = [],
    files,
    diff,
  } = await inspectChanges(debugging, "simplify/changes", fix.tree, tree);
  const strays = [...tests, ...others.filter((path) => !fix.attempt.files.includes(path))];
  if (strays.length > 0)
    return keepFirst("dropped", `It changed tests, or files outside the fix: ${strays.join(", ")}.`);
  const objections = [...weakening, ...reproEdits];
  if (objections.length > 0) return keepFirst("dropped", objections.join(" "));
  const simpler = { ...fix.attempt, files, diff };
  const verified = await verifyFix(debugging, "simplify", simpler, { ...fix, tree, unfixed: undefined });
  if (!verified.ok) return keepFirst("dropped", verified.reason);
  if (fix.attempt.suite_verdict === "passed" && simpler.suite_verdict !== "passed")
    return keepFirst("dropped", "The suite no longer passes.");
  Object.assign(fix.attempt, simpler);
  record.simplification = { state: "kept", reason: turn.value.summary };
  return { ...fix, tree };
}

export async function reviewVerifiedFix(
  debugging: DebugContext,
  { attempt, tree }: VerifiedFix,
  findings: string,
  name = "review",
): Promise<void> {
  const { record } = debugging;
  const turn = await takeOptionalTurn(debugging, name, {
    role: FIX_REVIEWER,
    step: "review-fix",
    access: "read",
    reply: jsonReply(reviewReply, undefined, hasNoMustFix),
    tree,
    material: {
      "The diagnosis": findings,
      "The fix": attempt.diff,
      "What was run": testsText(attempt),
      "The review of an earlier version, which this one is meant to meet": reviewText(record),
    },
    underReview: ["The fix"],
  });
  record.review = turn.ok ? turn.value : { findings: record.review?.findings ?? [], problem: turn.reason };
  showProgress(debugging);
}
