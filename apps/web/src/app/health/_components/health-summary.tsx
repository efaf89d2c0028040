import type { CheckResult } from "@whytrail/setup";
import { cn } from "@/lib/cn.ts";
import { CHECK_STYLES } from "./check-styles.ts";

const HEADLINES = {
  ok: "Every check passed",
  warn: "Working, with something to look at",
  fail: "Something is broken",
};

export function HealthSummary({ checks }: { checks: CheckResult[] }) {
  const having = (status: CheckResult["status"]) => checks.filter((check) => check.status === status);
  const worst = (["fail", "warn"] as const).find((status) => having(status).length > 0) ?? "ok";
  const { icon: Icon, ink, wash } = CHECK_STYLES[worst];
  const titles = having(worst)
    .map((check) => check.title)
    .join(", ");
  return (
    <div role="status" className={cn("flex gap-2.5 rounded-lg border px-3.5 py-3", wash)}>
      <Icon className={cn("mt-0.5 size-4 shrink-0", ink)} />
      <div>
        <p className="font-medium">{HEADLINES[worst]}</p>
        <p className="text-soft">
          {worst === "ok" ? "Commit as usual, and each commit keeps its why." : `See below: ${titles}.`}
        </p>
      </div>
    </div>
  );
}
