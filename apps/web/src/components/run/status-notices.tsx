import type { RunState, RunStatus } from "@whytrail/engine";
import { Ban, CircleHelp, NotebookPen, Pause } from "lucide-react";
import { Disclosure } from "../ui/disclosure.tsx";
import { Link } from "../ui/link.tsx";
import { ProblemAlert } from "../ui/states.tsx";
import { Text } from "../ui/text.tsx";
import { Markdown } from "./markdown.tsx";
import { Notice } from "./notice.tsx";
import { Choices } from "./question.tsx";

const PAUSES: Partial<Record<RunStatus, [string, string]>> = {
  interrupted: [
    "The run's process ended early",
    "Resume goes on after the last finished step, and repeats none.",
  ],
  "out-of-budget": ["The run is paused", "Resume grants the same budget again."],
};

/** Why a run is not running, and its open question. */
export function RunStatusNotices({ run, foldDetail }: { run: RunState; foldDetail?: boolean | undefined }) {
  const { id, status, question, error, recorded_at } = run;
  const detail = question?.detail && <Markdown>{question.detail}</Markdown>;
  const pause = PAUSES[status];
  return (
    <>
      {status === "waiting" && question && (
        <Notice tone="accent" icon={CircleHelp} title={question.text}>
          <div className="mt-2 space-y-3 [&_pre]:border [&_pre]:bg-surface! [&_pre]:text-ink">
            {detail && foldDetail ? (
              <Disclosure title="The findings below, as text">{detail}</Disclosure>
            ) : (
              detail
            )}
            <Choices key={question.id} id={id} question={{ id: question.id, choices: question.choices }} />
          </div>
        </Notice>
      )}
      {pause && (
        <Notice tone="warn" icon={Pause} title={pause[0]}>
          <Text>{[error, pause[1]].filter(Boolean).join(" ")}</Text>
        </Notice>
      )}
      {status === "failed" && <ProblemAlert title="The run failed" message={error ?? "It gave no reason."} />}
      {status === "cancelled" && (
        <Notice tone="neutral" icon={Ban} title="The run was cancelled">
          It has no result. What it had finished is below.
        </Notice>
      )}
      {recorded_at && (
        <Notice tone="neutral" icon={NotebookPen} title="Recorded">
          The result became a{" "}
          <Link href="/notes" className="font-medium underline">
            note
          </Link>
          , for the commit that follows it.
        </Notice>
      )}
    </>
  );
}
