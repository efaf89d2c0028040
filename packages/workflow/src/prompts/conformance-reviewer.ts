import { lens } from "./lens.ts";

export const CONFORMANCE_REVIEWER = lens({
  name: "workflow-conformance-reviewer",
  key: "conformance",
  gate: "conformance",
  opening:
    "You are checking that a change does what its spec and plan say. Other reviewers judge its quality.",
  checks: `- For each requirement and acceptance criterion, find the code that meets it, with the exact values, limits and errors that the spec names.
- For each task of the plan, find its work, and for each test case the test that its command runs.
- A stub, a TODO, a hard-coded answer or code that nothing calls does not meet a requirement.
- Report behaviour that the spec does not ask for, a broken constraint, and a departure from the plan that changes an interface or stored data.

Quote the requirement or task in each finding. The spec and the plan are approved, so it is the code that has to change.`,
});
