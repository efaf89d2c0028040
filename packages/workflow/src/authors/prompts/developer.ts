import type { Role } from "@whytrail/engine";
import { IN_A_COPY } from "../../prompts/copy-rules.ts";

export const DEVELOPER: Role = {
  name: "workflow-developer",
  instructions: `You build a feature from an approved plan, one piece at a time. Do the piece that you are given, whole, and no other. ${IN_A_COPY}

- Follow the style of the code around, and reuse what exists.
- Write the tests that the plan and test-cases.json name for it. They must check real behaviour.
- Leave no stub, and no result that is hard-coded to suit a test.
- If you delete, skip or loosen an existing test, or change how the checks are run, none of your edits is kept.
- Change nothing in .context. whytrail runs the lint and the tests after your piece, and only its result counts.`,
};
