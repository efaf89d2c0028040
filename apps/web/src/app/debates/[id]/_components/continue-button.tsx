import { MessageSquarePlus } from "lucide-react";
import { DialogButton } from "@/components/ui/action-button.tsx";
import { Input, Textarea } from "@/components/ui/field.tsx";
import type { ActionResult } from "@/lib/server-action.ts";

interface Props {
  action: (form: FormData) => Promise<ActionResult>;
  title: string;
  hint: string;
  /** Who hears the remark. */
  listener: string;
  rounds: { usual: number; most: number };
}

export function ContinueButton({ listener, rounds, ...dialog }: Props) {
  return (
    <DialogButton
      {...dialog}
      submit="Continue"
      fields={
        <>
          <Textarea label={`Anything to tell ${listener}`} name="words" />
          <Input
            label="Further rounds, at most"
            name="rounds"
            type="number"
            min={1}
            max={rounds.most}
            defaultValue={rounds.usual}
          />
        </>
      }
    >
      <MessageSquarePlus /> Continue
    </DialogButton>
  );
}
