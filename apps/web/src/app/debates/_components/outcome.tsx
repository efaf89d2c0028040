import type { RunState } from "@whytrail/runs";
import { debateResultSchema } from "@whytrail/runs/debate";
import { reviewResultSchema } from "@whytrail/runs/review";
import { CircleCheck, CircleSlash, Copy } from "lucide-react";
import type { ReactNode } from "react";
import { Markdown } from "@/components/run/markdown.tsx";
import { Notice } from "@/components/run/notice.tsx";
import { Badge } from "@/components/ui/badge.tsx";

/** Green is for consensus alone. */
function look(consensus: boolean) {
  return consensus
    ? ({ title: "Consensus", tone: "good", icon: CircleCheck } as const)
    : ({ title: "No consensus", tone: "warn", icon: CircleSlash } as const);
}

export function outcomeBadge({ kind, result }: RunState): ReactNode {
  const { data } =
    kind === "debate" ? debateResultSchema.safeParse(result) : reviewResultSchema.safeParse(result);
  if (!data) return undefined;
  const { title, tone, icon: Icon } = look(data.consensus);
  return (
    <Badge tone={tone}>
      <Icon /> {title}
    </Badge>
  );
}

interface VerdictProps {
  consensus: boolean;
  conclusion: string;
  children?: ReactNode;
}

export function Verdict({ consensus, conclusion, children }: VerdictProps) {
  const shown = look(consensus);
  // The title says whether there was consensus.
  const rest = conclusion
    .replace(/^(No c|C)onsensus: /, "")
    .replace(/^Approved, with no consensus on /, "Approved, apart from ");
  return (
    <Notice {...shown}>
      <div className="first-letter:uppercase">
        <Markdown>{rest}</Markdown>
      </div>
      {children}
    </Notice>
  );
}

export function SingleAgent({ agent }: { agent: string }) {
  return (
    <Notice tone="neutral" icon={Copy} title={`${agent} played every role`}>
      Each role had a conversation of its own, but this is not a second model's opinion.
    </Notice>
  );
}
