"use client";

import { usePathname, useRouter } from "next/navigation";
import { type ReactNode, useEffect, useRef, useState, useTransition } from "react";
import type { ActionResult } from "@/lib/server-action.ts";
import { Button } from "./button.tsx";
import { clearerOfSent, restoreDraft, saveDraft } from "./draft.ts";
import { ProblemAlert } from "./states.tsx";
import { useTabMemory } from "./tab-memory.tsx";

const UNSENT =
  "The dashboard did not take it. Check that it is still running, and that the text is under 1 MB.";

export function useAction() {
  const router = useRouter();
  const [problem, setProblem] = useState<string>();
  const [pending, start] = useTransition();
  const run = (action: () => Promise<ActionResult>, onDone?: () => void) => {
    if (pending) return;
    start(async () => {
      const outcome: ActionResult = await action().catch(() => ({ ok: false, reason: UNSENT }));
      setProblem(outcome.reason);
      if (outcome.ok) onDone?.();
      if (outcome.value) router.push(outcome.value);
    });
  };
  return { problem, pending, run };
}

interface Props {
  /** Tells its draft from those of the page's other forms. */
  name: string;
  /** Whether every page that has this form shares its draft. */
  roams?: boolean;
  action: (form: FormData) => Promise<ActionResult>;
  submit: string;
  /** Stands in for `submit` while a slow action is under way. */
  working?: string | undefined;
  /** The title of a failure. */
  failed?: string;
  onDone?: () => void;
  /** Stands before the submit button. */
  footer?: ReactNode;
  children: ReactNode;
}

/** Keeps what was typed until it is saved: through a failure, a closed dialog, another page and a reload. */
export function ActionForm({
  name,
  roams,
  action,
  submit,
  working = submit,
  failed = "Nothing was saved",
  onDone,
  footer,
  children,
}: Props) {
  const { problem, pending, run } = useAction();
  // Until scripts run, the browser would submit the text in the address.
  const [ready, setReady] = useState(false);
  const element = useRef<HTMLFormElement>(null);
  const page = usePathname();
  const memory = useTabMemory(roams ? name : `${page} ${name}`);
  useEffect(() => {
    if (element.current) restoreDraft(element.current, memory);
    setReady(true);
  }, [memory]);
  return (
    <form
      ref={element}
      className="space-y-3"
      onInput={(event) => saveDraft(event.currentTarget, memory)}
      onKeyDown={(event) => {
        if (event.key === "Enter" && (event.metaKey || event.ctrlKey)) event.currentTarget.requestSubmit();
      }}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        const clearSent = clearerOfSent(form, memory);
        run(
          () => action(new FormData(form)),
          () => {
            clearSent();
            onDone?.();
          },
        );
      }}
    >
      {children}
      {problem && <ProblemAlert title={failed} message={problem} />}
      <div className="flex items-center justify-end gap-2">
        {footer}
        <Button
          type="submit"
          variant="primary"
          className="disabled:opacity-100!"
          disabled={!ready}
          aria-disabled={pending}
        >
          {pending ? working : submit}
        </Button>
      </div>
    </form>
  );
}
