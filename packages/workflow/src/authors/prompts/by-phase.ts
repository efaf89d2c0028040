import type { Role } from "@whytrail/engine";
import type { WorkflowPhase } from "../../schema.ts";
import { DEVELOPER } from "./developer.ts";
import { PLANNER } from "./planner.ts";
import { PR_AUTHOR } from "./pr-author.ts";
import { SPEC_AUTHOR } from "./spec-author.ts";

export const AUTHORS: Record<WorkflowPhase, Role> = {
  spec: SPEC_AUTHOR,
  plan: PLANNER,
  dev: DEVELOPER,
  test: DEVELOPER,
  pr: PR_AUTHOR,
};
