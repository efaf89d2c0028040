import { git, headRef, joinLastReflogSteps, runGitSync } from "@whytrail/git";
import type { WriteContext } from "@whytrail/history";
import { type CheckoutChange, updateCheckout } from "./update.ts";

export interface HeadUpdate extends CheckoutChange {
  from: string;
  to: string;
  reflogMessage: string;
  /** Whether the reflog should show the step that made `from` as leading straight to `to`. */
  isSameStep: boolean;
}

/** Moves HEAD by compare-and-swap, last of all, so that a failure leaves the commit and the checkout as they were. */
export async function moveHead(context: WriteContext, move: HeadUpdate): Promise<void> {
  const { repo, store } = context;
  store.save();
  const undo = await updateCheckout(context, move);
  try {
    runGitSync(repo.root, ["update-ref", "-m", move.reflogMessage, "HEAD", move.to, move.from]);
  } catch (error) {
    const current = await git(repo.root, ["rev-parse", "HEAD"]);
    // Git can be killed, or fail in a hook of its own, after it has moved the ref.
    if (current !== move.to) {
      await undo();
      throw current === move.from ? error : new Error("HEAD has moved");
    }
  }
  if (!move.isSameStep || move.from === move.to) return;
  const branch = await headRef(repo);
  // The seal stands even if the reflog keeps its extra step.
  await Promise.allSettled(
    ["HEAD", ...(branch ? [branch] : [])].map((ref) => joinLastReflogSteps(repo, ref, move.from, move.to)),
  );
}
