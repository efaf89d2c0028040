import { Paperclip } from "lucide-react";
import { DialogButton } from "@/components/ui/action-button.tsx";
import { Input, Select } from "@/components/ui/field.tsx";
import { attachNoteAction } from "../actions.ts";

export interface CommitChoice {
  oid: string;
  label: string;
}

export function AttachNote({ id, commits }: { id: string; commits: readonly CommitChoice[] }) {
  return (
    <DialogButton
      variant="ghost"
      action={attachNoteAction}
      subject={id}
      title="Attach this note to a commit"
      hint="The commit's entry gets the note. The commit itself does not change."
      submit="Attach note"
      vanishes
      fields={
        <>
          <input type="hidden" name="id" value={id} />
          <Select label="A recent commit" name="recent">
            {commits.map(({ oid, label }) => (
              <option key={oid} value={oid}>
                {label}
              </option>
            ))}
          </Select>
          <Input label="Or any other, by its id or name" name="other" placeholder="v1.2.0~3" />
        </>
      }
    >
      <Paperclip /> <span className="max-sm:sr-only">Attach</span>
    </DialogButton>
  );
}
