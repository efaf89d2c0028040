import { draftNotes, type RunState } from "@whytrail/engine";
import { loadKind } from "@whytrail/run-kinds";
import { NotebookPen } from "lucide-react";
import { recordRunAction } from "@/lib/runs/actions.ts";
import { editableFields } from "@/lib/runs/note-fields.ts";
import { DialogButton } from "../ui/action-button.tsx";
import { Checkbox, Textarea } from "../ui/field.tsx";

/** Shows what a finished run would archive, for editing, and then records it. */
export async function RecordButton({ run, label }: { run: RunState; label: string }) {
  const notes = await draftNotes(run, loadKind);
  return (
    <DialogButton
      variant="primary"
      action={recordRunAction.bind(null, run.id, run.updated_at)}
      title={label}
      hint="Correct anything that is not right. Your next commit archives it."
      submit="Record"
      fields={
        <div className="-mx-1 max-h-[56vh] space-y-4 overflow-y-auto px-1">
          {notes.map((note, at) => (
            <fieldset
              key={at}
              aria-label={`Note ${at + 1}`}
              className="min-w-0 space-y-2 border-t pt-4 first:border-0 first:pt-0"
            >
              {notes.length > 1 && <Checkbox name={`${at}.skip`} label="Leave this one out" hint="" />}
              {editableFields(note).map(({ key, label, text }) => (
                <Textarea
                  key={key}
                  name={`${at}.${key}`}
                  label={label}
                  defaultValue={text}
                  style={{ minHeight: 0 }}
                />
              ))}
            </fieldset>
          ))}
        </div>
      }
    >
      <NotebookPen /> {label}
    </DialogButton>
  );
}
