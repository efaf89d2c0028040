import type { TopicType } from "../schema.ts";

/** What the reviewer and the author each attend to, by the topic's type. */
export const FOCUS: Record<TopicType, { reviewer: string; author: string }> = {
  "code-implementation": {
    reviewer:
      "This is a review of code. Look at correctness, edge cases, error paths, concurrency, security, callers that break, and whether the tests would catch a fault. Leave formatting to the linter.",
    author: "Your position lists the changes to make, file by file, each with its reason and how to test it.",
  },
  "architecture-design": {
    reviewer:
      "This is a review of a design. Look at boundaries, who owns which data, failure modes, migration and rollback, fit with the present structure, and whether something simpler would do.",
    author:
      "Your position is a plan: the goal, the design, the steps in order, the risks, and what was ruled out.",
  },
  "bug-analysis": {
    reviewer:
      "This is the analysis of a bug. Demand a chain from trigger to symptom with evidence for each link, name the rival explanations, and ask whether a fix would cure the cause or hide the symptom.",
    author:
      "Your position is an analysis: the symptom, the cause with its evidence, what is still a guess, the fix, and the regression test.",
  },
  "technical-decision": {
    reviewer:
      "This is a choice between options. Look for a missing option, doing nothing included, the criteria that really decide it, the running cost, and how hard it is to undo.",
    author:
      "Your position is a decision: the choice, the reasons, each other option and why not, the tradeoffs, and what would reopen it.",
  },
  "open-discussion": {
    reviewer: "This is an open discussion. Test the assumptions, and bring up what has been overlooked.",
    author: "Your position is a memo: the question, what you hold and why, what is open, and the next steps.",
  },
};
