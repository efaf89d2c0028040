"use client";

import { ActionForm } from "@/components/ui/action-form.tsx";
import { Input, Textarea } from "@/components/ui/field.tsx";
import { Switcher } from "@/components/ui/switcher.tsx";
import { useRememberedChoice } from "@/components/ui/tab-memory.tsx";
import { addNoteAction } from "../actions.ts";

const SHAPES = {
  "Free text": (
    <Textarea
      label="Note"
      name="text"
      placeholder="Keep jobs in Postgres instead of Redis, because one backup covers both."
    />
  ),
  Decision: (
    <>
      <Input label="What was decided" name="decision" />
      <Textarea label="Why" name="reason" />
      <Textarea
        label="Rejected options, one a line"
        name="rejected"
        placeholder="Redis | a second store to back up"
      />
      <Input label="Risk" name="risk" />
    </>
  ),
  Bug: (
    <>
      <Input label="Symptom" name="bug" />
      <Textarea label="Root cause" name="cause" />
      <Input label="Fix" name="fix" />
      <Input label="Lesson" name="lesson" />
    </>
  ),
};

export function NoteForm() {
  const [shape, setShape] = useRememberedChoice("kind of note", Object.keys(SHAPES), "Free text");
  const switcher = (
    <Switcher label="Kind of note" names={Object.keys(SHAPES)} chosen={shape} onChoose={setShape} />
  );
  return (
    <div className="rounded-lg border bg-raised p-4 shadow-xs">
      <ActionForm name="note" action={addNoteAction} submit="Add note" footer={switcher}>
        {/* Hidden fields keep their text, and being disabled are not sent. */}
        {Object.entries(SHAPES).map(([name, fields]) => (
          <fieldset
            key={name}
            hidden={name !== shape}
            disabled={name !== shape}
            className="min-w-0 space-y-3"
          >
            {fields}
          </fieldset>
        ))}
      </ActionForm>
    </div>
  );
}
