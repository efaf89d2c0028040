"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import type { ActionResult } from "@/lib/server-action.ts";
import { ActionForm, useAction } from "../ui/action-form.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ProblemAlert } from "../ui/states.tsx";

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
  fields?: ReactNode;
}

/** A button for an action that needs words or a second thought. */
export function DialogButton({
  action,
  variant = "outline",
  title,
  hint,
  submit,
  fields,
  children,
}: DialogProps) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button variant={variant} onClick={() => setOpen(true)}>
        {children}
      </Button>
      <Dialog label={title} open={open} onClose={close}>
        <div className="p-5">
          <h2 className="font-semibold text-base">{title}</h2>
          <p className="mb-4 text-faint">{hint}</p>
          <ActionForm
            action={action}
            submit={submit}
            failed={FAILED}
            onDone={close}
            footer={<Button onClick={close}>Back</Button>}
          >
            {fields}
          </ActionForm>
        </div>
      </Dialog>
    </>
  );
}
