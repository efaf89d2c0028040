import type { TopicType } from "@whytrail/review";

export const TYPE_LABELS: Record<TopicType, string> = {
  "code-implementation": "Code changes",
  "architecture-design": "Architecture",
  "bug-analysis": "Bug analysis",
  "technical-decision": "Technical decision",
  "open-discussion": "Open discussion",
};
