import type { RunStatus } from "@whytrail/engine";
import {
  Ban,
  CircleAlert,
  CircleHelp,
  Flag,
  Gauge,
  LoaderCircle,
  type LucideIcon,
  Unplug,
} from "lucide-react";
import { Badge, type Tone } from "../ui/badge.tsx";

// Finished is never green: a run that came to its end may have reached nothing.
const STATUSES: Record<RunStatus, [string, Tone, LucideIcon]> = {
  running: ["Running", "accent", LoaderCircle],
  waiting: ["Needs your answer", "accent", CircleHelp],
  interrupted: ["Interrupted", "warn", Unplug],
  "out-of-budget": ["Out of budget", "warn", Gauge],
  failed: ["Failed", "bad", CircleAlert],
  cancelled: ["Cancelled", "neutral", Ban],
  finished: ["Finished", "neutral", Flag],
};

export function RunStatusBadge({ status }: { status: RunStatus }) {
  const [label, tone, Icon] = STATUSES[status];
  return (
    <Badge tone={tone}>
      <Icon className={status === "running" ? "motion-safe:animate-spin" : ""} /> {label}
    </Badge>
  );
}
