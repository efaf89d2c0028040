import type { Bug, Decision, Test } from "@whytrail/history";

/** What one source (a note, a message, a diff) says about a commit. */
export interface Findings {
  decisions: Decision[];
  bugs: Bug[];
  tests: Test[];
  /** Ids, or unique starts of ids, of the entries that this one replaces. */
  supersedes: string[];
}

export function emptyFindings(): Findings {
  return { decisions: [], bugs: [], tests: [], supersedes: [] };
}

/** A decision that is empty wherever nothing was said. */
export function newDecision(known: Partial<Decision> & Pick<Decision, "title">): Decision {
  const { title, ...rest } = known;
  return {
    title,
    rationale: "",
    tradeoffs: [],
    assumptions: [],
    rejected_alternatives: [],
    side_effects: [],
    ...rest,
  };
}

export function newBug(known: Partial<Bug>): Bug {
  return { symptom: "", root_cause: "", fix: "", lesson: "", ...known };
}
