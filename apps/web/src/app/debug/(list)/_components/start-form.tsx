import { AgentSelect, BudgetFields } from "@/components/run/fields.tsx";
import { StartCard } from "@/components/run/start-card.tsx";
import { ActionForm } from "@/components/ui/action-form.tsx";
import { Disclosure } from "@/components/ui/disclosure.tsx";
import { Checkbox, Input, Textarea } from "@/components/ui/field.tsx";
import { startDebugAction } from "../../actions.ts";

export function DebugStartForm({ agents, focused }: { agents: string[]; focused: boolean }) {
  return (
    <StartCard focused={focused}>
      <ActionForm
        name="start"
        action={startDebugAction}
        submit="Start debugging"
        failed="Nothing was started"
        footer={<p className="mr-auto text-faint text-xs">It asks before it fixes or pushes anything.</p>}
      >
        <Textarea
          label="What is wrong"
          name="problem"
          required
          spellCheck={false}
          placeholder="Paste a stack trace, the path of a failing test, an issue such as #42, or a description."
        />
        <div className="grid gap-3 sm:grid-cols-[3fr_1fr]">
          <Input
            label="Command that shows the bug (optional)"
            name="repro"
            spellCheck={false}
            autoCapitalize="off"
            placeholder="npm test -- cart"
          />
          <AgentSelect label="Agent" name="agent" agents={agents} />
        </div>
        <Checkbox
          label="Use a separate worktree."
          hint="Your files and branch stay as they are."
          name="worktree"
          defaultChecked
        />
        <Disclosure title="Budget">
          <BudgetFields />
        </Disclosure>
      </ActionForm>
    </StartCard>
  );
}
