"use client";

import { type ComponentProps, type MouseEvent, type ReactNode, useState } from "react";
import type { ActionResult } from "@/lib/server-action.ts";
import { ActionForm, useAction } from "./action-form.tsx";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { ProblemAlert } from "./states.tsx";

const FAILED = "That did not work";

interface Props {
  action: () => Promise<ActionResult>;
  variant?: ComponentProps<typeof Button>["variant"];
  /** Whether success takes the button off the page, so that the focus needs another place. */
  vanishes?: boolean;
  children: ReactNode;
}

const focusContent = () => document.querySelector("main")?.focus({ preventScroll: true });

/** For a wrapping row of buttons: a failure takes a line of its own below them. */
export function ActionButton({ action, variant = "outline", vanishes, children }: Props) {
  const { problem, pending, run } = useAction();
  // By the second half of a double click, another button may have moved under the pointer.
  const press = ({ detail }: MouseEvent) =>
    detail < 2 && run(() => action(), vanishes ? focusContent : undefined);
  return (
    <>
      <Button variant={variant} aria-disabled={pending} onClick={press}>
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
  /** Whether every page that has this dialog shares its draft. */
  roams?: boolean;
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
  roams = false,
  vanishes,
  children,
}: DialogProps) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  const done = () => {
    close();
    if (vanishes) focusContent();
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
            roams={roams}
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
