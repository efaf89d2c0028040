import { DEFAULT_ROUNDS, MAX_ROUNDS } from "@whytrail/runs/debate";
import { MessageSquarePlus } from "lucide-react";
import { DialogButton } from "@/components/run/action-button.tsx";
import { Input, Textarea } from "@/components/ui/field.tsx";
import { continueDebateAction } from "../../actions.ts";

export function ContinueDebate({ id }: { id: string }) {
  return (
    <DialogButton
      action={continueDebateAction.bind(null, id)}
      title="Continue the debate"
      hint="The architect revises its plan, and the adversary challenges it again."
      submit="Continue"
      fields={
        <>
          <Textarea label="Anything to tell the agents" name="words" />
          <Input
            label="Further rounds, at most"
            name="rounds"
            type="number"
            min={1}
            max={MAX_ROUNDS}
            defaultValue={DEFAULT_ROUNDS}
          />
        </>
      }
    >
      <MessageSquarePlus /> Continue
    </DialogButton>
  );
}
