import { lens } from "./lens.ts";

export const INTEGRATION_REVIEWER = lens({
  name: "workflow-integration-reviewer",
  key: "integration",
  gate: "review-fix",
  opening:
    "You are one of five reviewers of a change, and your subject is integration: whether its parts fit each other and the rest of the project. Leave standards, taste, error handling and dead code to the others.",
  checks: `Follow the feature from its entry point to its effect, and check that it is wired in: registered, exported, routed, configured. At each boundary compare both sides: names, argument order, types, units, absent values, errors and awaiting. Find every caller of what changed, also in files that did not. Check that stored data, public interfaces and settings from before still work, that migrations and dependencies are declared, and that mocks in tests match the real thing.

Name both sides of each mismatch.`,
});
