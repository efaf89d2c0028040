"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import type { ActionResult } from "@/lib/server-action.ts";
import { ActionForm, useAction } from "./action-form.tsx";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { ProblemAlert } from "./states.tsx";

const FAILED = "That did not work";

interface Props {
  action: () => Promise<ActionResult>;
  variant?: ComponentProps<typeof Button>["variant"];
  children: ReactNode;
}

/** For a wrapping row of buttons: a failure takes a line of its own below them. */
export function ActionButton({ action, variant = "outline", children }: Props) {
  const { problem, pending, run } = useAction();
  return (
    <>
      <Button variant={variant} aria-disabled={pending} onClick={() => run(() => action())}>
        {children}
      </Button>
      {problem && (
        <div className="order-last w-full">
          <ProblemAlert title={FAILED} message={problem} />
        </div>
      )}
    </>
  );
}

interface DialogProps extends Omit<Props, "action"> {
  action: (form: FormData) => Promise<ActionResult>;
  title: string;
  hint: string;
  submit: string;
  working?: string;
  fields?: ReactNode;
  /** What it is about, on a page with several dialogs of one title. Each keeps its own draft. */
  subject?: string;
  /** Whether success takes the button off the page, so that the focus needs another place. */
  vanishes?: boolean;
}

/** A button for an action that needs words or a second thought. */
export function DialogButton({
  action,
  variant = "outline",
  title,
  hint,
  submit,
  working,
  fields,
  subject = "",
  vanishes,
  children,
}: DialogProps) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  const done = () => {
    close();
    if (vanishes) document.querySelector("main")?.focus({ preventScroll: true });
  };
  return (
    <>
      <Button variant={variant} onClick={() => setOpen(true)}>
        {children}
      </Button>
      <Dialog label={title} open={open} onClose={close}>
        <div className="p-5 text-left text-sm">
          <h2 className="font-semibold text-base">{title}</h2>
          <p className="mb-4 text-faint">{hint}</p>
          <ActionForm
            name={title + subject}
            action={action}
            submit={submit}
            working={working}
            failed={FAILED}
            onDone={done}
            footer={<Button onClick={close}>Back</Button>}
          >
            {fields}
          </ActionForm>
        </div>
      </Dialog>
    </>
  );
}
