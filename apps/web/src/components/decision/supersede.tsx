import { Replace } from "lucide-react";
import { DialogButton } from "../ui/action-button.tsx";
import { Input, Textarea } from "../ui/field.tsx";
import { Text } from "../ui/text.tsx";
import { supersedeAction } from "./actions.ts";

export function Supersede({ id, title }: { id: string; title: string }) {
  return (
    <DialogButton
      action={supersedeAction.bind(null, id)}
      title="Supersede this decision"
      hint="It takes effect at once, and your next commit stores it. The old decision stays in the history."
      submit="Replace the decision"
      subject={id}
      // A conflict can end while its dialog is open. The text then waits on the entry's page.
      roams
      vanishes
      fields={
        <>
          <p className="line-clamp-3 rounded-md bg-muted px-3 py-2 font-medium">
            <Text>{title}</Text>
          </p>
          <Input label="What is decided instead" name="decision" required />
          <Textarea label="Why" name="reason" required />
        </>
      }
    >
      <Replace /> Supersede
    </DialogButton>
  );
}
