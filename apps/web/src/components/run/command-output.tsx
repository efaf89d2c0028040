import type { Attempt } from "@whytrail/debug";
import { Check, ChevronRight, X } from "lucide-react";
import { durationLabel } from "@/lib/format.ts";
import { Badge } from "../ui/badge.tsx";

type CommandResult = NonNullable<Attempt["red"]>;

const ENDINGS: Record<CommandResult["ending"], string> = {
  exited: "Failed",
  timeout: "Timed out",
  flooded: "Cut off",
  "not-found": "Not found",
};

interface Props {
  title: string;
  result: CommandResult;
  open?: boolean;
  /** For a command whose failing may be the point, so that no verdict is shown. */
  isProbe?: boolean;
}

/** A command that the engine ran. Its colour comes from how it ended, and from nothing else. */
export function CommandOutput({ title, result, open, isProbe }: Props) {
  const { command, passed, ending, exit_code, output, problem, tests } = result;
  const counts =
    tests &&
    (["failed", "passed", "skipped"] as const).map((how) => tests[how] > 0 && `${tests[how]} ${how}`);
  const facts = [
    ...(counts ?? []),
    ending === "exited" && `exit ${exit_code}`,
    durationLabel(result.duration_ms),
  ];
  return (
    <details
      open={open}
      aria-label={title}
      className="group/output min-w-0 overflow-clip rounded-lg border bg-raised"
    >
      <summary className="flex list-none flex-wrap items-center gap-x-2 gap-y-1 rounded-[7px] px-3 py-2 -outline-offset-2 hover:bg-muted">
        <ChevronRight className="size-3.5 text-faint group-open/output:rotate-90" />
        <span className="font-medium">{title}</span>
        {!isProbe && (
          <Badge tone={passed ? "good" : "bad"}>
            {passed ? <Check /> : <X />} {passed ? "Passed" : ENDINGS[ending]}
          </Badge>
        )}
        <span className="ml-auto text-faint text-xs">{facts.filter(Boolean).join(" · ")}</span>
      </summary>
      {problem && <p className="border-t bg-warn-wash px-3 py-2 text-soft text-xs">{problem}</p>}
      {tests && tests.failing.length > 0 && (
        <p className="border-t bg-bad-wash px-3 py-1.5 text-bad text-xs leading-5">
          <span className="line-clamp-3">Failing: {tests.failing.join("; ")}</span>
        </p>
      )}
      <pre
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do
        tabIndex={0}
        className="max-h-72 overflow-y-auto whitespace-pre-wrap border-t bg-sunken px-3 py-2 text-soft text-xs leading-5 -outline-offset-2"
      >
        <span className="block font-semibold text-ink">$ {command}</span>
        {output.trimEnd() || "It printed nothing."}
      </pre>
    </details>
  );
}
