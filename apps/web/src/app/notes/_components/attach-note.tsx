"use client";

import { Paperclip } from "lucide-react";
import { useState } from "react";
import { ActionForm } from "@/components/ui/action-form.tsx";
import { Button } from "@/components/ui/button.tsx";
import { Dialog } from "@/components/ui/dialog.tsx";
import { Input, Select } from "@/components/ui/field.tsx";
import { attachNoteAction } from "../actions.ts";

export interface CommitChoice {
  oid: string;
  label: string;
}

export function AttachNote({ id, commits }: { id: string; commits: readonly CommitChoice[] }) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button variant="ghost" onClick={() => setOpen(true)}>
        <Paperclip /> <span className="max-sm:sr-only">Attach</span>
      </Button>
      <Dialog label="Attach this note to a commit" open={open} onClose={close}>
        <div className="p-5 text-sm">
          <h2 className="font-semibold text-base">Attach this note to a commit</h2>
          <p className="mb-4 text-faint">
            The commit's entry gets the note. The commit itself does not change.
          </p>
          <ActionForm
            action={attachNoteAction}
            submit="Attach note"
            onDone={() => {
              close();
              document.querySelector("main")?.focus({ preventScroll: true });
            }}
            footer={<Button onClick={close}>Cancel</Button>}
          >
            <input type="hidden" name="id" value={id} />
            <Select label="A recent commit" name="recent">
              {commits.map(({ oid, label }) => (
                <option key={oid} value={oid}>
                  {label}
                </option>
              ))}
            </Select>
            <Input label="Or any other, by its id or name" name="other" placeholder="v1.2.0~3" />
          </ActionForm>
        </div>
      </Dialog>
    </>
  );
}
