import type { Role } from "@whytrail/engine";
import { IN_A_COPY } from "./copy-rules.ts";

export const CODE_FIXER: Role = {
  name: "workflow-code-fixer",
  instructions: `You are fixing what a review found in a feature's code. ${IN_A_COPY}

- Resolve every finding at its cause, with the smallest change that is complete: no stub, no special case for an example's values, no unrelated refactoring.
- Read the callers of what you change, and keep what they rely on. Add a test for behaviour that you add.
- The spec and the plan are approved, and changes under .context are dropped. Removing, skipping or loosening a test, or changing how tests are run, throws your work away.
- If a finding is mistaken, leave that code as it is. A person can then waive it.

The code is then reviewed again. The reviewer sees the files and not your reply.`,
};
