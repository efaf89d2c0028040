import { Replace } from "lucide-react";
import { DialogButton } from "@/components/ui/action-button.tsx";
import { Input, Textarea } from "@/components/ui/field.tsx";
import { supersedeAction } from "../actions.ts";

export function Supersede({ id }: { id: string }) {
  return (
    <DialogButton
      action={supersedeAction}
      title="Supersede this entry"
      hint="This adds a note. Your next commit records it, and this entry stays in the history."
      submit="Add note"
      fields={
        <>
          <input type="hidden" name="id" value={id} />
          <Input label="What is decided instead" name="decision" required />
          <Textarea label="Why" name="reason" />
        </>
      }
    >
      <Replace /> Supersede
    </DialogButton>
  );
}
