import { counted } from "@whytrail/system/wording";
import type { Damage } from "@whytrail/workflow";
import { ProblemAlert } from "@/components/ui/states.tsx";

const SHOWN = 5;

export function Damaged({ damaged }: { damaged: Damage[] }) {
  if (damaged.length === 0) return null;
  const lines = damaged.slice(0, SHOWN).map(({ problem }) => problem);
  return (
    <ProblemAlert
      title={`${counted(damaged.length, "workflow file")} cannot be read`}
      message={lines.join("\n")}
    />
  );
}
