import { hasNoMustFix, jsonReply } from "@whytrail/engine";
import type { Fix } from "./attempt.ts";
import { type Case, show } from "./case.ts";
import { inspect } from "./inspect.ts";
import { FIX_REVIEWER } from "./prompts/fix-reviewer.ts";
import { SIMPLIFIER } from "./prompts/simplifier.ts";
import { reviewReply, simplifyReply } from "./replies.ts";
import { reviewText } from "./sections.ts";
import { tryToPlay } from "./turns.ts";
import { verify } from "./verify.ts";
import { testsText } from "./wording.ts";

/** The simpler fix if it passes all that the first did, else the first. */
export async function simplify(debugging: Case, fix: Fix, findings: string): Promise<Fix> {
  const { record } = debugging;
  const keepFirst = (state: "dropped" | "unchanged", reason: string): Fix => {
    record.simplification = { state, reason };
    return fix;
  };
  const turn = await tryToPlay(debugging, "simplify", {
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
  } = await inspect(debugging, "simplify/changes", fix.tree, tree);
  const strays = [...tests, ...others.filter((path) => !fix.attempt.files.includes(path))];
  if (strays.length > 0)
    return keepFirst("dropped", `It changed tests, or files outside the fix: ${strays.join(", ")}.`);
  const objections = [...weakening, ...reproEdits];
  if (objections.length > 0) return keepFirst("dropped", objections.join(" "));
  const simpler = { ...fix.attempt, files, diff };
  const verified = await verify(debugging, "simplify", simpler, { ...fix, tree, unfixed: undefined });
  if (!verified.ok) return keepFirst("dropped", verified.reason);
  if (fix.attempt.suite_verdict === "passed" && simpler.suite_verdict !== "passed")
    return keepFirst("dropped", "The suite no longer passes.");
  Object.assign(fix.attempt, simpler);
  record.simplification = { state: "kept", reason: turn.value.summary };
  return { ...fix, tree };
}

export async function review(
  debugging: Case,
  { attempt, tree }: Fix,
  findings: string,
  name = "review",
): Promise<void> {
  const { record } = debugging;
  const turn = await tryToPlay(debugging, name, {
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
  show(debugging);
}
