import { formatCount, megabytes } from "@whytrail/system/wording";
import { type MouseEvent, useState } from "react";
import { useAction } from "@/components/ui/action-form.tsx";
import { Button } from "@/components/ui/button.tsx";
import { ProblemAlert } from "@/components/ui/states.tsx";
import type { MeaningView, ModelChoice } from "@/lib/meaning.ts";
import type { ActionResult } from "@/lib/server-action.ts";
import { startMeaningAction, stopMeaningAction } from "../../actions.ts";

interface Props {
  view?: MeaningView | undefined;
  /** Why there is no view. */
  problem?: string | undefined;
  onDone: () => void;
}

/** The dialog's content. It says what would be downloaded, and from where, before anything is. */
export function MeaningSettings({ view, problem: unread, onDone }: Props) {
  const [picked, setPicked] = useState<string>();
  const { problem, pending, run } = useAction();
  const press = (action: () => Promise<ActionResult>) => (event: MouseEvent) =>
    event.detail < 2 && run(action, onDone);
  const chosen = view?.choices.find(({ name }) => name === (picked ?? view.model));
  const isInstalling = view?.progress !== undefined && view.progress.phase !== "embed";
  const start = view && chosen && !isInstalling && startLabel(view, chosen);
  return (
    <div className="space-y-3 p-5 text-left text-sm">
      <div>
        <h2 className="font-semibold text-base">Search by meaning</h2>
        <p className="text-faint">
          Finds a reason that is written in other words than your question. A small model runs on this
          machine, and no text leaves it. This is for your clone alone, and also serves the command line and
          your agents.
        </p>
      </div>
      {view?.on && (
        <p className="font-medium">
          It is on, and covers {formatCount(view.embedded)} of {formatCount(view.entries)} entries.
        </p>
      )}
      {view?.problem && <ProblemAlert title="It cannot be used" message={view.problem} />}
      {unread && <ProblemAlert title="Its status cannot be read" message={unread} />}
      {!view && !unread && <p className="h-40 text-faint">Reading its status…</p>}
      {view && (
        <>
          <fieldset disabled={isInstalling} className="min-w-0 space-y-1.5">
            <legend className="mb-1 font-medium text-soft text-xs">Model</legend>
            {view.choices.map(({ name, about, bytes, isInstalled }) => (
              <label
                key={name}
                className="flex cursor-pointer gap-2.5 rounded-lg border px-3 py-2 has-checked:border-accent/50 has-checked:bg-accent-wash"
              >
                <input
                  type="radio"
                  name="model"
                  checked={name === chosen?.name}
                  onChange={() => setPicked(name)}
                  className="mt-0.5 size-4 shrink-0 accent-accent-solid"
                />
                <span className="flex min-w-0 flex-1 justify-between gap-x-3 max-sm:flex-col">
                  <span>
                    <span className="block font-medium">{name}</span>
                    <span className="text-soft text-xs">{about}</span>
                  </span>
                  <span className="shrink-0 text-soft">
                    {isInstalled ? "On this machine" : `${megabytes(bytes)} download`}
                  </span>
                </span>
              </label>
            ))}
          </fieldset>
          <p className="text-faint">
            A model is downloaded from{" "}
            <span className="font-medium text-ink">{view.hub ?? "HF_ENDPOINT"}</span> once, for all your
            repositories, and its checksum is checked. Your history is then embedded in the background. To
            take a model from a folder, run{" "}
            <code className="text-xs">whytrail meaning on --model &lt;folder&gt;</code>.
          </p>
        </>
      )}
      {problem && <ProblemAlert title="That did not work" message={problem} />}
      <div className="flex flex-wrap justify-end gap-2">
        <Button onClick={onDone}>Back</Button>
        {(view?.on || isInstalling) && (
          <Button aria-disabled={pending} onClick={press(() => stopMeaningAction())}>
            {isInstalling ? "Cancel the download" : "Turn off"}
          </Button>
        )}
        {start && (
          <Button
            variant="primary"
            aria-disabled={pending}
            onClick={press(() => startMeaningAction(chosen.name))}
          >
            {start}
          </Button>
        )}
      </div>
    </div>
  );
}

/** Undefined when turning that model on would change nothing. */
function startLabel(view: MeaningView, { name, bytes, isInstalled }: ModelChoice): string | undefined {
  if (!isInstalled) return `Download ${megabytes(bytes)} and turn on`;
  if (!view.on) return "Turn on";
  if (name !== view.model) return "Use this model";
  if (view.problem) return bytes ? `Repair, downloading up to ${megabytes(bytes)}` : "Repair";
  return view.embedded < view.entries && !view.progress ? "Embed the rest" : undefined;
}
