import type { RunState } from "@whytrail/engine";
import { CHANGES_AGREED, type ReviewResult, reviewHeadline, reviewResultSchema } from "@whytrail/review";
import { CircleCheck, CircleSlash, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { Markdown } from "@/components/run/markdown.tsx";
import { Notice } from "@/components/run/notice.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { withoutHeadline } from "@/lib/runs/labels.ts";

/** Green is for consensus alone, on work that holds no must-fix point. */
function look(result: ReviewResult) {
  if (reviewHeadline(result) === CHANGES_AGREED)
    return { title: "Changes agreed", tone: "warn", icon: Wrench } as const;
  return result.consensus
    ? ({ title: "Consensus", tone: "good", icon: CircleCheck } as const)
    : ({ title: "No consensus", tone: "warn", icon: CircleSlash } as const);
}

export function reviewBadge({ result }: RunState): ReactNode {
  const { data } = reviewResultSchema.safeParse(result);
  if (!data) return undefined;
  const { title, tone, icon: Icon } = look(data);
  return (
    <Badge tone={tone}>
      <Icon /> {title}
    </Badge>
  );
}

export function ReviewVerdict({ result, children }: { result: ReviewResult; children: ReactNode }) {
  return (
    <Notice {...look(result)}>
      <Markdown>{withoutHeadline(result.conclusion)}</Markdown>
      {children}
    </Notice>
  );
}
