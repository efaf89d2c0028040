import type { Role } from "@whytrail/engine";
import type { Phase } from "../../schema.ts";
import { DEVELOPER } from "./developer.ts";
import { PLANNER } from "./planner.ts";
import { PR_AUTHOR } from "./pr-author.ts";
import { SPEC_AUTHOR } from "./spec-author.ts";

export const AUTHORS: Record<Phase, Role> = {
  spec: SPEC_AUTHOR,
  plan: PLANNER,
  dev: DEVELOPER,
  test: DEVELOPER,
  pr: PR_AUTHOR,
};
