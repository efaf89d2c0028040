import type { CheckResult } from "@whytrail/setup";
import { Text } from "@/components/ui/text.tsx";
import { cn } from "@/lib/cn.ts";
import { CHECK_STYLES } from "./check-styles.ts";

export function CheckList({ label, checks }: { label: string; checks: CheckResult[] }) {
  return (
    <ul aria-label={label} className="divide-y rounded-lg border bg-raised">
      {checks.map((check) => (
        <CheckRow key={check.id} {...check} />
      ))}
    </ul>
  );
}

function CheckRow({ status, title, summary, details = [], advice }: CheckResult) {
  const { icon: Icon, label, ink } = CHECK_STYLES[status];
  return (
    <li className="grid grid-cols-[1rem_1fr] gap-x-2.5 px-4 py-2.5 sm:grid-cols-[1rem_9rem_1fr]">
      <Icon role="img" aria-label={label} className={cn("mt-0.5 size-4", ink)} />
      <h3 className="font-medium">{title}</h3>
      <div className="col-start-2 min-w-0 space-y-1 text-soft sm:col-start-3">
        <p>
          <Text>{summary}</Text>
        </p>
        {details.length > 0 && (
          <pre className="whitespace-pre-wrap text-faint text-xs">{details.join("\n")}</pre>
        )}
        {advice && (
          <p className={status === "ok" ? "text-faint" : "text-ink"}>
            <Text>{advice}</Text>
          </p>
        )}
      </div>
    </li>
  );
}
