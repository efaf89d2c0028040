import type { RunState } from "@whytrail/engine";
import { counted } from "@whytrail/system/wording";
import type { ReactNode } from "react";
import { costLabel, dayLabel } from "@/lib/format.ts";
import type { RunsPage } from "@/lib/runs/list.ts";
import { Link } from "../ui/link.tsx";
import { Pager } from "../ui/pager.tsx";
import { ProblemAlert } from "../ui/states.tsx";
import { Text } from "../ui/text.tsx";
import { RunStatusBadge } from "./status-badge.tsx";

const DAMAGED_SHOWN = 5;

interface Props {
  list: RunsPage;
  /** The list's address. A run's own is below it. */
  path: string;
  /** A badge for how a finished run came out. */
  outcome: (run: RunState) => ReactNode;
  empty: ReactNode;
}

export function RunListView({ list: { runs, damaged, ...paging }, path, outcome, empty }: Props) {
  return (
    <div className="space-y-3">
      {damaged.length > 0 && (
        <ProblemAlert
          title={`${counted(damaged.length, "run")} cannot be read`}
          message={damaged
            .slice(0, DAMAGED_SHOWN)
            .map(({ problem }) => problem)
            .join("\n")}
        />
      )}
      {paging.total === 0 && empty}
      {runs.length > 0 && (
        <ul aria-label="Runs" className="divide-y rounded-lg border bg-raised">
          {runs.map((run) => (
            <li key={run.id}>
              <Link
                href={`${path}/${run.id}`}
                data-row
                className="flex items-center gap-3 rounded-[7px] px-4 py-2.5 -outline-offset-1 hover:bg-muted"
              >
                <span className="mr-auto min-w-0">
                  <span className="line-clamp-2 font-medium">
                    <Text>{run.title}</Text>
                  </span>
                  <span className="block text-faint text-xs first-letter:uppercase">{summary(run)}</span>
                </span>
                {(run.status === "finished" && outcome(run)) || <RunStatusBadge status={run.status} />}
              </Link>
            </li>
          ))}
        </ul>
      )}
      <Pager label="Pages of runs" {...paging} href={(to) => `${path}?page=${to}`} />
    </div>
  );
}

function summary({ kind, created_at, usage, recorded_at }: RunState): string {
  const cost = usage.cost_usd !== null && costLabel(usage.cost_usd);
  return [kind, dayLabel(created_at), counted(usage.calls, "call"), cost, recorded_at && "recorded"]
    .filter(Boolean)
    .join(" · ");
}
