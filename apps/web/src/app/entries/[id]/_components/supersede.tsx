"use client";

import { Replace } from "lucide-react";
import { useState } from "react";
import { ActionForm } from "@/components/ui/action-form.tsx";
import { Button } from "@/components/ui/button.tsx";
import { Dialog } from "@/components/ui/dialog.tsx";
import { Input, Textarea } from "@/components/ui/field.tsx";
import { supersedeAction } from "../actions.ts";

export function Supersede({ id }: { id: string }) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Replace /> Supersede
      </Button>
      <Dialog label="Supersede this entry" open={open} onClose={close}>
        <div className="p-5">
          <h2 className="font-semibold text-base">Supersede this entry</h2>
          <p className="mb-4 text-faint">
            This adds a note. Your next commit records it, and this entry stays in the history.
          </p>
          <ActionForm
            action={supersedeAction}
            submit="Add note"
            onDone={close}
            footer={<Button onClick={close}>Cancel</Button>}
          >
            <input type="hidden" name="id" value={id} />
            <Input label="What is decided instead" name="decision" required />
            <Textarea label="Why" name="reason" />
          </ActionForm>
        </div>
      </Dialog>
    </>
  );
}
