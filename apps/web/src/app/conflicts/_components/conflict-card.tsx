import type { Conflict } from "@whytrail/check";
import { conflictFingerprint } from "@whytrail/history";
import { BellOff, Signpost } from "lucide-react";
import { Supersede } from "@/components/decision/supersede.tsx";
import { ActionButton } from "@/components/ui/action-button.tsx";
import { Link } from "@/components/ui/link.tsx";
import { Text } from "@/components/ui/text.tsx";
import { attempt } from "@/lib/attempt.ts";
import { findDecision } from "@/lib/decisions.ts";
import { shortSha } from "@/lib/format.ts";
import { entryHref } from "@/lib/routes.ts";
import { unwrap } from "@/lib/unwrap.ts";
import { dismissAction } from "../actions.ts";

interface Props {
  root: string;
  conflicts: Conflict[];
  capturing: boolean;
}

/** One decision, and each line that goes against it. */
export async function ConflictCard({ root, conflicts, capturing }: Props) {
  const [first] = conflicts;
  if (!first) return null;
  const { context_id, decision, decision_id, commit } = first;
  // A conflict gives the reason against its option, which may be another than the decision's.
  const { value: found } = await attempt(() => findDecision(root, decision_id));
  const reason = found?.decision?.rationale ?? first.reason;
  return (
    <li className="divide-y rounded-lg border bg-raised shadow-xs">
      <div className="flex flex-wrap items-start justify-end gap-x-2.5 gap-y-3 p-4">
        <Signpost className="mt-[3px] size-4 text-accent" />
        <div className="min-w-0 flex-1 basis-64">
          <h2 className="font-medium text-base">
            <Link href={entryHref(context_id)} data-row className="hover:text-accent hover:underline">
              <Text>{decision}</Text>
            </Link>{" "}
            {commit && <code className="ml-1 font-normal text-[11px] text-faint">{shortSha(commit)}</code>}
          </h2>
          {reason && (
            <p className="mt-0.5 whitespace-pre-wrap text-soft">
              <Text>{unwrap(reason)}</Text>
            </p>
          )}
        </div>
        {capturing && <Supersede id={decision_id} title={decision} />}
      </div>
      {conflicts.map((conflict) => (
        <ConflictLine
          key={`${conflictFingerprint(conflict)} ${conflict.line}`}
          conflict={conflict}
          capturing={capturing}
          isOwnReason={conflict.reason !== reason}
        />
      ))}
    </li>
  );
}

function whatHappens({ kind, option }: Conflict): string {
  if (kind === "rejected") return `Brings in ${option}, which was rejected`;
  return kind === "undone" ? "Undoes this decision" : "Brings back a change that was reverted";
}

interface LineProps {
  conflict: Conflict;
  capturing: boolean;
  /** Each rejected option may have a reason of its own. */
  isOwnReason: boolean;
}

function ConflictLine({ conflict, capturing, isOwnReason }: LineProps) {
  const { path, line, text, reason } = conflict;
  return (
    <div className="flex flex-wrap items-end justify-end gap-x-3 gap-y-2 px-4 py-3 sm:pl-10.5">
      <div className="min-w-0 flex-1 basis-80">
        <p className="flex flex-wrap items-baseline gap-x-3">
          <span className="font-medium text-bad">
            <Text>{whatHappens(conflict)}</Text>
          </span>
          <code className="text-soft text-xs">{`${path}:${line}`}</code>
        </p>
        {isOwnReason && reason && (
          <p className="text-soft">
            <span className="text-faint">Why: </span>
            <Text>{reason}</Text>
          </p>
        )}
        <pre className="mt-1.5 whitespace-pre-wrap rounded-md bg-muted px-3 py-1.5 text-xs leading-5">
          {text.trim()}
        </pre>
      </div>
      {capturing && (
        <ActionButton action={dismissAction.bind(null, conflictFingerprint(conflict))} vanishes>
          <BellOff /> Not a conflict
        </ActionButton>
      )}
    </div>
  );
}
