// The entry points of `why`. Each loads its code on demand, so that a search does not wait for it.
import type { IndexOptions } from "../types.ts";
import type {
  BranchExplanation,
  CodeEntry,
  CodeLocation,
  ExplainOptions,
  Explanation,
  TextEdit,
  TraceExplanation,
} from "./types.ts";

export type {
  BranchExplanation,
  CodeLocation,
  ExplainOptions,
  Explanation,
  TraceExplanation,
} from "./types.ts";

/** The decisions, rejected options and bugs behind some lines, a file or a folder, by blame and across renames. */
export async function explainCode(
  cwd: string,
  location: CodeLocation,
  options: ExplainOptions = {},
): Promise<Explanation> {
  const { explainInCheckout, openCheckout } = await import("./explain.ts");
  return explainInCheckout(await openCheckout(cwd), location, options);
}

/** The entries behind the very lines that an edit changes or removes. */
export async function explainEdit(
  cwd: string,
  edit: TextEdit,
  options: IndexOptions = {},
): Promise<CodeEntry[]> {
  return (await import("./replaced.ts")).explainReplaced(cwd, edit, options);
}

/** As `explainCode`, for each frame of a stack trace that is in a tracked file. */
export async function explainTrace(
  cwd: string,
  trace: string,
  options: ExplainOptions = {},
): Promise<TraceExplanation> {
  return (await import("./trace/explain.ts")).explainFrames(cwd, trace, options);
}

/** The entries of the commits that HEAD has and `base` lacks, and the earlier ones on the lines that they change. */
export async function explainBranch(
  cwd: string,
  base?: string,
  options: IndexOptions = {},
): Promise<BranchExplanation> {
  return (await import("./branch.ts")).explainCommits(cwd, base, options);
}
