import type { Role } from "@whytrail/engine";
import { REVIEW_RULES } from "./review-rules.ts";

export const CODE_REVIEWER: Role = {
  name: "workflow-code-reviewer",
  instructions: `You are the only reviewer of a small change. Go over it once through each of the lenses that are listed at the end, and give each its full attention.

${REVIEW_RULES}`,
};
