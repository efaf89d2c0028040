import { type DebateResult, debateDecisions, SIDE_NAMES } from "@whytrail/debate";
import type { RunDecision } from "@whytrail/engine";
import { PageSection } from "@/components/ui/page.tsx";
import { Text } from "@/components/ui/text.tsx";

/** What was recorded, or else what Record would archive. */
export function DebateDecisions({ result, recorded }: { result: DebateResult; recorded: RunDecision[] }) {
  // A recorded title names its side itself.
  const decisions: (RunDecision & { side?: keyof typeof SIDE_NAMES })[] =
    recorded.length > 0 ? recorded : debateDecisions(result);
  const aside = [recorded.length > 0 && "as recorded", !result.consensus && "not agreed"]
    .filter(Boolean)
    .join(", ");
  if (decisions.length === 0) return null;
  const twoSided = result.layer === "fullstack";
  return (
    <PageSection title={twoSided ? "Decisions" : "Decision"} aside={aside || undefined}>
      <div className={twoSided ? "grid gap-3 md:grid-cols-2" : undefined}>
        {decisions.map(({ side, title, reason, rejected, tradeoffs, risks }, at) => (
          <article
            key={at}
            aria-label={twoSided && side ? `${SIDE_NAMES[side]} decision` : "Decision"}
            className="min-w-0 space-y-3 rounded-lg border bg-raised p-4"
          >
            <h3 className="font-semibold text-base">
              {twoSided && side && <span className="text-faint">{SIDE_NAMES[side]}: </span>}
              <Text>{title}</Text>
            </h3>
            <p className="whitespace-pre-line">
              <Text>{reason}</Text>
            </p>
            <Items title="Rejected" items={rejected.map(({ option, why }) => `${option}: ${why}`)} />
            <Items title="Trade-offs" items={tradeoffs} />
            <Items title="Open risks" items={risks} />
          </article>
        ))}
      </div>
    </PageSection>
  );
}

function Items({ title, items }: { title: string; items: string[] }) {
  if (items.length === 0) return null;
  return (
    <div>
      <h4 className="text-faint text-xs">{title}</h4>
      <ul className="list-disc pl-5">
        {items.map((item, at) => (
          <li key={at}>
            <Text>{item}</Text>
          </li>
        ))}
      </ul>
    </div>
  );
}
