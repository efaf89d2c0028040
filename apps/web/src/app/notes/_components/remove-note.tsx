import { Trash2 } from "lucide-react";
import { DialogButton } from "@/components/ui/action-button.tsx";
import { removeNoteAction } from "../actions.ts";

export function RemoveNote({ id }: { id: string }) {
  return (
    <DialogButton
      variant="ghost"
      action={removeNoteAction.bind(null, id)}
      title="Remove this note?"
      hint="No commit has it yet, so it cannot be brought back."
      submit="Remove for good"
      vanishes
    >
      <Trash2 /> <span className="max-sm:sr-only">Remove</span>
    </DialogButton>
  );
}
