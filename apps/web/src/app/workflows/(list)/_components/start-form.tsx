import { StartCard } from "@/components/run/start-card.tsx";
import { ActionForm } from "@/components/ui/action-form.tsx";
import { Checkbox, Textarea } from "@/components/ui/field.tsx";
import { startWorkflowAction } from "../../actions.ts";

export function StartWorkflowForm({ hasAgents, focused }: { hasAgents: boolean; focused: boolean }) {
  return (
    <StartCard focused={focused}>
      <ActionForm
        name="start"
        action={startWorkflowAction}
        submit="Start the workflow"
        failed="Nothing was started"
        footer={<p className="mr-auto text-faint text-xs">No agent works until you say so.</p>}
      >
        <Textarea
          label="Goal"
          name="goal"
          required
          placeholder="What should exist when this is done, such as: customers can redeem a discount code at checkout."
        />
        <div>
          <Checkbox
            label="Manual."
            hint={`You write the deliverables, and approve in place of the reviews.${hasAgents ? "" : " No agent is connected."}`}
            name="manual"
            defaultChecked={!hasAgents}
          />
          <Checkbox
            label="Use a separate worktree."
            hint="Your files and branch stay as they are."
            name="worktree"
          />
        </div>
      </ActionForm>
    </StartCard>
  );
}
