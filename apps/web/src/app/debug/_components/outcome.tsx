import { type DebugRecord, type DebugStatus, debugRecordSchema } from "@whytrail/debug";
import type { RunState } from "@whytrail/engine";
import {
  Ban,
  CircleCheck,
  CircleSlash,
  Dices,
  Hand,
  type LucideIcon,
  MessagesSquare,
  SearchCheck,
} from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge.tsx";
import { isProven } from "@/lib/runs/proof.ts";

const APPEARANCES: Record<DebugStatus, [string, Tone, LucideIcon]> = {
  fixed: ["Fixed", "good", CircleCheck],
  running: ["Not verified", "warn", CircleSlash],
  diagnosed: ["Diagnosed, not fixed", "accent", SearchCheck],
  rethink: ["Sent to a debate", "accent", MessagesSquare],
  unsolved: ["Not solved", "warn", CircleSlash],
  stopped: ["Fix not applied", "neutral", Ban],
  "flaky-infra": ["Flaky infrastructure", "warn", Dices],
  "needs-human": ["Needs a person", "warn", Hand],
  blocked: ["Blocked", "bad", Ban],
};

const UNCOMMITTED: [string, Tone, LucideIcon] = ["Applied, not committed", "accent", CircleCheck];

/** Green is for a proven fix alone, and in git for one that is on the branch. */
export function outcomeAppearance({ status, attempts, scope, delivery }: DebugRecord) {
  const known = status === "fixed" && !attempts.some(isProven) ? "running" : status;
  const [title, tone, icon] =
    known === "fixed" && scope && !delivery.commit ? UNCOMMITTED : APPEARANCES[known];
  return { title, tone, icon };
}

export function outcomeBadge({ result }: RunState): ReactNode {
  const { data } = debugRecordSchema.safeParse(result);
  if (!data) return undefined;
  const { title, tone, icon: Icon } = outcomeAppearance(data);
  return (
    <Badge tone={tone}>
      <Icon /> {title}
    </Badge>
  );
}
