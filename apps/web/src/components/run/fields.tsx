import { Input, Select } from "../ui/field.tsx";

/** Read by `formBudget`. */
export function BudgetFields() {
  return (
    <div className="grid gap-3 sm:grid-cols-3">
      <Input label="Limit in minutes" name="minutes" type="number" min={1} placeholder="Default" />
      <Input label="Limit in tokens" name="tokens" type="number" min={1} placeholder="Default" />
      <Input
        label="Limit in US dollars"
        name="cost_usd"
        type="number"
        min={0.01}
        step={0.01}
        placeholder="Default"
      />
    </div>
  );
}

export function AgentSelect({ label, name, agents }: { label: string; name: string; agents: string[] }) {
  return (
    <Select label={label} name={name}>
      <option value="">Default</option>
      {agents.map((agent) => (
        <option key={agent}>{agent}</option>
      ))}
    </Select>
  );
}
