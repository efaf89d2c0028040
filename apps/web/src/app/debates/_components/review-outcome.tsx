import type { RunState } from "@whytrail/runs";
import { changesDueOf, type ReviewResult, reviewResultSchema } from "@whytrail/runs/review";
import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { Markdown } from "@/components/run/markdown.tsx";
import { Notice } from "@/components/run/notice.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { outcomeBadge, Verdict } from "./outcome.tsx";

const TITLE = "Changes agreed";

/** Work that still holds a must-fix point gets no green. */
const awaitsChanges = (result: ReviewResult): boolean =>
  result.status === "approved" && changesDueOf(result).length > 0;

export function reviewBadge(run: RunState): ReactNode {
  const result = reviewResultSchema.safeParse(run.result).data;
  if (!result || !awaitsChanges(result)) return outcomeBadge(run);
  return (
    <Badge tone="warn">
      <Wrench /> {TITLE}
    </Badge>
  );
}

export function ReviewVerdict({ result, children }: { result: ReviewResult; children: ReactNode }) {
  const { consensus, conclusion } = result;
  return awaitsChanges(result) ? (
    <Notice tone="warn" icon={Wrench} title={TITLE}>
      <Markdown>{conclusion.replace(`${TITLE}: `, "")}</Markdown>
      {children}
    </Notice>
  ) : (
    <Verdict consensus={consensus} conclusion={conclusion}>
      {children}
    </Verdict>
  );
}
