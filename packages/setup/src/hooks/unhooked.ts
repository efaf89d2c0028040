import type { Repo } from "@whytrail/git";
import { hookChain } from "./chain.ts";
import { detectHooks } from "./detect.ts";
import { readHook } from "./folder.ts";
import { ALL_HOOKS, hasOurLine } from "./line.ts";

/**
 * A warning for whoever writes a note, if no hook that git runs leads to whytrail, as after a hook manager was
 * adopted. It only reads the hooks, so it misses faults that `doctor` finds by running them.
 */
export async function whyNoteIsNotTaken(repo: Repo): Promise<string | undefined> {
  const setup = await detectHooks(repo);
  // lefthook runs whytrail from its config.
  const leadsHere = (script: string | undefined): boolean =>
    hasOurLine(script) || Boolean(setup.lefthookConfig && script?.includes("call_lefthook"));
  // One is enough, since it puts back a line that another tool wrote over.
  if (ALL_HOOKS.some((hook) => hookChain(repo, setup, hook).map(readHook).some(leadsHere))) return undefined;
  return "No commit will pick this note up, because git's hooks do not run whytrail here. Run `whytrail init`.";
}
