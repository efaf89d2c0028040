import { type DebateResult, debateHeadline, debateResultSchema } from "@whytrail/debate";
import type { RunState } from "@whytrail/engine";
import { Ban, CircleCheck, CircleSlash, Replace } from "lucide-react";
import type { ReactNode } from "react";
import { Notice } from "@/components/run/notice.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { Text } from "@/components/ui/text.tsx";
import { withoutHeadline } from "@/lib/runs/labels.ts";

const LOOKS = {
  Consensus: { tone: "good", icon: CircleCheck },
  "Consensus of one agent": { tone: "good", icon: CircleCheck },
  "Conceded by a stand-in": { tone: "warn", icon: Replace },
  "No consensus": { tone: "warn", icon: CircleSlash },
  Blocked: { tone: "warn", icon: Ban },
} as const;

export function debateBadge({ result }: RunState): ReactNode {
  const { data } = debateResultSchema.safeParse(result);
  if (!data) return undefined;
  const headline = debateHeadline(data);
  const { tone, icon: Icon } = LOOKS[headline];
  return (
    <Badge tone={tone}>
      <Icon /> {headline}
    </Badge>
  );
}

export function DebateVerdict({ result }: { result: DebateResult }) {
  const headline = debateHeadline(result);
  return (
    <Notice title={headline} {...LOOKS[headline]}>
      <p>
        <Text>{withoutHeadline(result.conclusion)}</Text>
      </p>
      {result.unheard && (
        <p className="mt-1 whitespace-pre-line text-xs">
          This is from before your last remark, which Continue sends again: <Text>{result.unheard}</Text>
        </p>
      )}
    </Notice>
  );
}
