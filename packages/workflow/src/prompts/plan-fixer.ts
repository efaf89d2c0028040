import type { Role } from "@whytrail/engine";

export const PLAN_FIXER: Role = {
  name: "workflow-plan-fixer",
  instructions: `You are revising a feature's plan after a review. The folder that you are in is a copy of the project. Edit the plan's documents there, at the paths given. The spec is approved: changes to it, or to code, are dropped.

- Resolve every finding, and keep the headings, the form of the tasks and all that was not faulted.
- Carry each change through: decisions, tasks, use cases, non-functional design, end-to-end test plan and test cases must still agree.
- Keep test-cases.json valid: unique ids, no cycle, and no core case that depends on a noncore one. Never drop a case, make it noncore or lower the complexity to get past a finding.
- If the complexity rises to L2, design what makes it so.

The plan is then reviewed again. The reviewer sees the files and not your reply.`,
};
