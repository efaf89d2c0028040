import type { Hypothesis } from "@whytrail/debug";
import { CommandOutput } from "@/components/run/command-output.tsx";
import type { CitedEntries } from "@/components/run/entry-mentions.ts";
import { Markdown } from "@/components/run/markdown.tsx";
import { SourceLocation } from "@/components/run/source-location.tsx";
import { Badge, type Tone } from "@/components/ui/badge.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { Terms } from "@/components/ui/terms.tsx";
import { Text } from "@/components/ui/text.tsx";

const STATE_BADGES: Record<Hypothesis["state"], [string, Tone]> = {
  open: ["Not tested", "neutral"],
  confirmed: ["Confirmed", "accent"],
  refuted: ["Refuted", "bad"],
  unproven: ["Unproven", "warn"],
  "fix-failed": ["Its fix failed", "bad"],
};

export function Hypotheses({ hypotheses, cited }: { hypotheses: Hypothesis[]; cited: CitedEntries }) {
  if (hypotheses.length === 0) return null;
  const said = (text: string | undefined) => text && <Markdown cited={cited}>{text}</Markdown>;
  return (
    <PageSection title="Hypotheses">
      <ul aria-label="Hypotheses" className="divide-y rounded-lg border bg-raised">
        {hypotheses.map(({ id, claim, place, observation, prediction, state, reason, experiment }) => (
          <li key={id} className="space-y-2 px-4 py-3">
            <p className="flex items-start gap-2">
              <code className="shrink-0 text-faint text-xs leading-5">{id}</code>
              <span className="mr-auto font-medium">
                <Text>{claim}</Text>
              </span>
              <Badge tone={STATE_BADGES[state][1]}>
                {state === "open" && experiment?.result ? "Open" : STATE_BADGES[state][0]}
              </Badge>
            </p>
            <div className="text-soft">
              <Terms
                terms={{
                  Place: (
                    <span className="flex">
                      <SourceLocation {...place} />
                    </span>
                  ),
                  Observation: said(observation),
                  Prediction: said(prediction),
                  Experiment: experiment && <Experiment {...experiment} />,
                  Outcome: said(reason),
                }}
              />
            </div>
          </li>
        ))}
      </ul>
    </PageSection>
  );
}

function Experiment({ command, result, held }: NonNullable<Hypothesis["experiment"]>) {
  if (!result)
    return (
      <p>
        Not run: <code className="whitespace-pre-wrap text-xs">{command}</code>
      </p>
    );
  const title =
    held === undefined ? "It settled nothing" : `The prediction ${held ? "held" : "did not hold"}`;
  return <CommandOutput title={title} result={result} isProbe />;
}
