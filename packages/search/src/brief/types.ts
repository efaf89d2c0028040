import type { Decision } from "@whytrail/history";
import type { IndexOptions, NeedsReview } from "../types.ts";

export interface BriefOptions extends IndexOptions {
  /** A folder or a file, from the repository's root. Without it, the whole project. */
  path?: string | undefined;
  maxTokens?: number | undefined;
}

export interface BriefDecision {
  /** As `decisionRef` makes it. */
  id: string;
  context_id: string;
  commit?: string | undefined;
  created_at: string;
  title: string;
  rationale: string;
  rejected_alternatives: Decision["rejected_alternatives"];
  source?: Decision["source"];
  quoted_from?: Decision["quoted_from"];
  conversation?: Decision["conversation"];
  /** The folder that it is mostly about. Empty for the project as a whole. */
  area: string;
  /** The first few that it is about. */
  files: string[];
  needs_review?: NeedsReview | undefined;
}

/** What `brief --json` prints. */
export interface Brief {
  path: string;
  /** The most important first, and so are the decisions of each. */
  areas: { area: string; decisions: BriefDecision[] }[];
  /** These may no longer hold, and are in no area. */
  needs_review: BriefDecision[];
  left_out: {
    /** All that are not shown: for want of room, as repeats, or because their files are gone. */
    decisions: number;
    /** How many of those need review. */
    needs_review: number;
    /** Where there is most to be found, by asking for that folder. */
    areas: string[];
  };
  /** With `partial`: how many older commits have not been read yet. */
  unread?: number;
  /** All of it for an agent, within the budget, and marked as data. */
  text: string;
}
