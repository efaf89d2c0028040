import type { ReviewPoint, TrackedPoint } from "@whytrail/review";
import { Badge, type Tone } from "@/components/ui/badge.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { Text } from "@/components/ui/text.tsx";

const SEVERITIES: Record<ReviewPoint["severity"], [string, Tone]> = {
  "must-fix": ["Must fix", "bad"],
  suggestion: ["Suggestion", "neutral"],
  question: ["Question", "accent"],
};

export function PointTitle({
  point: { id, severity, title },
  isFixed,
}: {
  point: ReviewPoint;
  isFixed?: boolean | undefined;
}) {
  const [label, tone]: [string, Tone] = isFixed ? ["Fixed", "good"] : SEVERITIES[severity];
  return (
    <p className="flex items-start gap-2">
      <code className="shrink-0 text-faint text-xs leading-5">{id}</code>
      <span className="mr-auto font-medium">
        <Text>{title}</Text>
      </span>
      <Badge tone={tone}>{label}</Badge>
    </p>
  );
}

export function ReviewItems({ agreed, pending }: { agreed: TrackedPoint[]; pending: TrackedPoint[] }) {
  return (
    <div className="mt-8 grid gap-x-6 gap-y-8 lg:grid-cols-2">
      <Items
        title="Agreed"
        aside={agreed.every(({ fixed }) => fixed) ? undefined : "which does not mean done"}
        items={agreed}
      />
      <Items title="Pending" items={pending} />
    </div>
  );
}

function Items({
  title,
  aside,
  items,
}: {
  title: string;
  aside?: string | undefined;
  items: TrackedPoint[];
}) {
  return (
    <div className="min-w-0">
      <PageSection title={title} aside={aside}>
        <ul aria-label={title} className="divide-y rounded-lg border bg-raised">
          {items.length === 0 && <li className="px-4 py-3 text-faint">Nothing.</li>}
          {items.map((item) => (
            <li key={item.id} className="space-y-1 px-4 py-3">
              <PointTitle point={item} isFixed={item.fixed} />
              <p className="text-soft">
                <span className="text-faint capitalize">{item.fixed ? "Reviewer:" : `${item.state}.`}</span>{" "}
                <Text>{item.fixed ? item.ruling : item.answer}</Text>
              </p>
            </li>
          ))}
        </ul>
      </PageSection>
    </div>
  );
}
