import type { HookCall } from "@whytrail/coding-agents";
import { readBrief } from "@whytrail/search";
import { pathInRepo } from "../entries/repo-path.ts";
import type { HookLimits } from "./limits.ts";
import { initialisedRepo } from "./repositories.ts";
import { toldTo } from "./told.ts";

/** Every conversation and subagent pays for it. */
const BUDGET = 1000;

/** The brief for the folder that the agent works in. Undefined when it is empty, or a resumed conversation has it. */
export async function briefAtStart(
  call: HookCall,
  { signal, lookUp }: HookLimits,
): Promise<string | undefined> {
  const repo = await initialisedRepo(call.cwd);
  if (!repo) return undefined;
  const told = toldTo(repo, call);
  if (call.hasForgotten) told.clear();
  const path = await pathInRepo(call.cwd, ".");
  const brief = await lookUp(repo, (options) => readBrief(repo, { ...options, path, maxTokens: BUDGET }));
  if (!brief || brief.areas.length + brief.needs_review.length === 0) return undefined;
  signal.throwIfAborted();
  return told.add(brief.text) ? brief.text : undefined;
}
